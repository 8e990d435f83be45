#version 430
// VERB: check
// FLAGS: --api gl
layout(local_size_x = 8) in;
layout(local_size_x = 8, local_size_z = 1) in;
layout(local_size_y = 1) in;
layout(local_size_x_id = 1) in;
layout(constant_id = 2) const int size = 1;

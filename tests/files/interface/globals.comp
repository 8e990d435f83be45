#version 450
layout(local_size_x = 1) in;
struct Material { sampler2D albedo; };
in float from_nowhere;
uniform float loose;
uniform Material material;
buffer float unblocked;
sampler2D not_uniform;
flat float interpolated;
layout(location = 0) shared float located;
layout(binding = 0) uniform image2D no_format;
layout(binding = 1, r32i) uniform image2D wrong_format;
layout(binding = 2) readonly uniform sampler2D qualified;
layout(binding = 3) uniform atomic_uint counter;
layout(binding = 4, input_attachment_index = 0) uniform subpassInput attachment;
layout(constant_id = 0) const vec2 vector = vec2(1);
layout(constant_id = 1) const int one = 1;
layout(constant_id = 2) const int derived = one + 1;
layout(constant_id = 1) const int same_id = 2;
void main() {}

#version 450
layout(location = 0) in dvec4 two_locations;
layout(location = 1) in vec4 second_half;
layout(location = 0) out mat3 matrix;
layout(location = 2) out float in_the_matrix;
layout(location = 3) out float real;
layout(location = 3, component = 1) out int whole;
layout(location = 3, component = 2) flat out float level;
layout(location = 4, component = 2) out vec3 too_wide;
layout(location = 5, component = 1) out double split;
layout(location = 6, component = 1) out mat2 not_a_vector;
layout(component = 1) out float nowhere;
layout(location = 4090) out vec4 too_long[62000];
out Partial { layout(location = 10) vec4 placed; vec4 unplaced; };
layout(location = 12) out Repeated { layout(location = 12) vec4 each; } repeated[2];
layout(location = 21) out Wrapped { vec4 first; layout(location = 20) vec4 second; vec4 third; };
void main() {}

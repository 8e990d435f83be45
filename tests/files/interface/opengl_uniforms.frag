#version 450
// FLAGS: --target-env=opengl
struct Counted { atomic_uint count; };
layout(location = 0) uniform mat4 matrices[2];
layout(location = 1) uniform float second_matrix;
layout(location = 2) uniform float after_them;
layout(set = 0, binding = 0) uniform sampler2D in_a_set;
uniform Counted counted;
uniform atomic_uint unbound;
layout(binding = 0) uniform atomic_uint unsized[];
layout(binding = 0, offset = 2) uniform atomic_uint odd;
layout(binding = 0, offset = 8) uniform atomic_uint;
layout(binding = 0) uniform atomic_uint at_eight[2];
layout(binding = 0, offset = 12) uniform atomic_uint at_twelve;
layout(binding = 0, offset = 16) uniform atomic_uint at_sixteen, at_twenty;
void main() {}

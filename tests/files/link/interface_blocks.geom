// VERB: reflect
// FLAGS: --api gl --to glsl450
#version 450
layout(lines) in;
layout(points, max_vertices = 1) out;
layout(location = 2) in Surface { centroid vec3 normal; flat int id; } surfaces[];
layout(location = 1, component = 2) noperspective out vec2 uv;
layout(std430, binding = 1) buffer Points { layout(row_major) mat2x3 frame; vec3 points[]; };
uniform Loose { float any; } loose[2];
layout(binding = 0, offset = 8) uniform atomic_uint hits;
subroutine float Curve();
subroutine(Curve) float line() { return 1.0; }
subroutine uniform Curve curve;
void main() { gl_Position = gl_in[0].gl_Position * points[surfaces[0].id].x * curve(); }

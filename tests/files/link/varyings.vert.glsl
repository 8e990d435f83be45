#version 330
struct Pair { vec2 first; float second[2]; };
out vec2 uv;
flat out float shade;
invariant out float depth;
out Pair pair;
out Surface { vec3 normal; vec3 tangent; } surface;
void main() {}

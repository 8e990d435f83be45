// VERB: check
// FLAGS: --api gl varyings.vert.glsl
#version 330
struct Pair { vec2 first; float second[3]; };
in vec3 uv;
in float shade;
in float depth;
in Pair pair;
in Surface { vec3 normal; vec3 bitangent; } surface;
in vec4 absent;
in vec4 absent_and_unused;
out vec4 color;
void main() { color = absent; }

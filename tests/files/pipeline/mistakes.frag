// VERB: check
// FLAGS: mistakes.vert.glsl
#version 450
struct Pair { vec2 first; uint second; };
layout(location = 0) in vec3 short_vector;
layout(location = 1) in vec3 integers;
layout(location = 2) in vec4 forgotten;
layout(location = 3, component = 2) in float part;
layout(location = 4) in float weights[1];
layout(location = 6) flat in Pair pairs[2];
layout(location = 10) in Surface { vec3 normal; vec4 uv; vec2 extra; } surface;
layout(location = 14) in vec4 absent;
layout(set = 1, binding = 2) uniform sampler2D albedo;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, forgotten.xy);
}

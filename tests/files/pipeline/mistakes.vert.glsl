#version 450
struct Pair { vec2 first; int second; };
layout(location = 0) out vec2 short_vector;
layout(location = 1) out ivec3 integers;
layout(location = 2) out vec4 forgotten;
layout(location = 3) out vec4 whole;
layout(location = 4) out float weights[2];
layout(location = 6) out Pair pairs[2];
layout(location = 10) out Surface { vec3 normal; vec2 uv; } surface;
layout(set = 1, binding = 2) uniform Camera { vec4 eye; };

void main() {
    short_vector = eye.xy;
    integers = ivec3(1);
    whole = eye;
    weights[0] = 1.0;
    pairs[0].second = 1;
    surface.uv = eye.zw;
}

#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1, rgba8) uniform image2D canvas;

float shade(vec3 normal, float strength) { return normal.x * strength; }
void split(float whole, out vec2 halves) { halves = vec2(whole); }
void swap(inout float value) { value = -value; }
float sum(float values[3]) { return values[0]; }

void main() {
    vec2 v2 = vec2(1.0);
    vec3 v3 = vec3(1.0);
    int count = 1;
    shade(v2, 1.0);
    shade(v3);
    shade(v3, 1.0, 2.0);
    split(1.0, v3);
    swap(count);
    sum(float[2](1.0, 2.0));
    mix(v3, v2, 0.5);
    dot(v3);
    texture(albedo, v3);
    texelFetch(albedo, v2, 0);
    imageLoad(canvas, ivec3(0));
    imageAtomicAdd(canvas, ivec2(0), 1.0);
    inverse(mat2x3(1.0));
    lessThan(1.0, 2.0);
    sin(1.0lf);
    abs(true);
}

#version 450
// FLAGS: --to hlsl
// A parameter keeps `precise`, and an image's texel says how its format is normalized.
layout(binding = 0, rgba8) uniform image2D colors;
layout(binding = 1, rg16_snorm) uniform image2D normals;
layout(binding = 2, rgba16f) uniform image2D light;
void add_product(vec4 x, vec4 y, precise out vec4 result) { result = x * y + x; }
void main() {
    vec4 sum;
    add_product(imageLoad(colors, ivec2(0)), imageLoad(normals, ivec2(0)), sum);
    imageStore(light, ivec2(0), sum);
}

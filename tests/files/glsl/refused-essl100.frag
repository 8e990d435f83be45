#version 450
// FLAGS: --to essl100
layout(binding = 0) uniform sampler2DArray layers;
layout(binding = 1) uniform sampler2D map;
layout(binding = 2) buffer Data { mat2x3 shape; };
layout(location = 0) flat in int bits;
layout(location = 0) out vec4 color;

float[2] pair() {
    return float[](1.0, color.x);
}

void main() {
    color = texelFetch(map, ivec2(bits & 1), 0);
    color.x = float(uint(bits)) + pair()[1];
    color.y = float(textureSize(map, 0).x);
}

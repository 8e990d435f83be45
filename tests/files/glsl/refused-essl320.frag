#version 450
// FLAGS: --to essl320
layout(binding = 0) uniform sampler1D line;
layout(binding = 1, rg16f) uniform image2D pairs;
layout(binding = 2, rgba8) uniform image2D colors[2];
layout(location = 0, component = 1) in float part;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(double(part) * 2.0lf) + dFdxFine(part);
    imageStore(colors[int(part)], ivec2(0), imageLoad(colors[0], ivec2(1)));
}

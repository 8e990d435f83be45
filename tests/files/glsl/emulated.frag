#version 450
// FLAGS: --to essl100
layout(binding = 0) uniform sampler2D map;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 motion;
const float weights[2] = float[](0.25, 0.75);

void main() {
    float copy[2] = weights;
    switch (int(uv.x) % 3) {
        case 0:
        case 1:
            color = textureLod(map, trunc(uv), copy[1]);
            break;
        default:
            color = vec4(inverse(mat2(uv, dFdx(uv))));
    }
    motion = uv;
    gl_FragDepth = 0.5;
}

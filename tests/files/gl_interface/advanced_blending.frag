#version 320 es
// FLAGS: --api gl --to essl310
precision mediump float;
layout(blend_support_multiply) out;
out vec4 color;
void main() {
    color = vec4(1);
}

#version 320 es
// FLAGS: --api gl --to essl310
layout(blend_support_multiply) out;
out mediump vec4 color;

void main() {
    color = vec4(1.0);
}

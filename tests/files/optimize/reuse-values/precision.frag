#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir
layout(location = 0) in mediump float low;
layout(location = 0) out float o[2];
void main() {
    o[0] = low * low;
    highp float wide = low;
    o[1] = wide * wide;  // Not the mediump product.
}

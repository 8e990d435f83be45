#version 310 es
// SHOW: RelaxedPrecision|OpFMul|OpFAdd
layout(location = 0) in highp vec2 wide;
layout(location = 0) out highp float color;
void main() {
    mediump float narrow;
    color = float(narrow = wide.x * wide.y);
    color = +(narrow = wide.x + wide.y);
}

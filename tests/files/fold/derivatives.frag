#version 320 es
#include "check.glsl"
precision highp float;

const vec2 slope = dFdx(vec2(1, 2)) + dFdy(vec2(3)) + fwidth(4.0);

void main() {
    CHECK(slope == vec2(0))
}

#version 450
// FLAGS: -g
// SHOW: OpString|OpSource GLSL|OpLine|OpLabel|OpStore|OpReturn
#include "twice.glsl"
#define BRIGHTEN(color) color *= 2.0
layout(location = 0) out float result;
void main() {
    result = twice(gl_FragCoord.x);
    for (int step = 0;
         step < 2;
         ++step) {
        BRIGHTEN(result);
    }
#line 100 "generator.py"
    result += 1.0;
}

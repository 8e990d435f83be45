#version 460
// FLAGS: --api gl --to glsl460
layout(origin_upper_left) in vec4 gl_FragCoord;
layout(depth_less) out float gl_FragDepth;
layout(location = 2) uniform mat2 turn = mat2(2.0);
layout(binding = 1, offset = 4) uniform atomic_uint visits;
layout(location = 0, index = 1) out vec4 second;

void main() {
    gl_FragDepth = (turn * gl_FragCoord.xy).y;
    second = vec4(atomicCounterIncrement(visits), atomicCounterMax(visits, 2u), 0, 1);
}

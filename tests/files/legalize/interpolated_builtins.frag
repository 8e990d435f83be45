#version 450
// FLAGS: --api gl
// SHOW: Interpolate|OpFSub|OpMemberName|ExtractDynamic
layout(origin_upper_left) in vec4 gl_FragCoord;
out vec4 color;
void main() {
    color = interpolateAtOffset(gl_FragCoord, vec2(0.25));
    color.x += interpolateAtCentroid(gl_PointCoord[1]);
}

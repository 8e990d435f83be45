#version 450
// SHOW: OpCapability|OpExecutionMode|OpDecorate
layout(quads, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) patch in float weight;

void main() {
    gl_ClipDistance[0] = gl_TessLevelInner[0] * weight;
}

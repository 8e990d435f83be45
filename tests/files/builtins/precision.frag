#version 310 es
// SHOW: RelaxedPrecision|OpExtInst |OpImage|OpBit
layout(binding = 0) uniform lowp sampler2D coarse;
layout(binding = 1) uniform highp sampler2D fine;
layout(location = 0) in mediump vec2 rough;
layout(location = 1) in highp vec2 exact;
layout(location = 2) flat in mediump int small;
layout(location = 3) flat in highp int large;

void main() {
    // Relaxed.
    max(rough, 1.0);
    texture(coarse, exact);
    bitfieldExtract(small, 1, 2);
    // Not relaxed.
    min(rough, exact);
    texture(fine, rough);
    textureSize(coarse, small);
    floatBitsToInt(rough);
    // The result is lowp, but relaxing the instruction would cut its operand short.
    findMSB(large);
}

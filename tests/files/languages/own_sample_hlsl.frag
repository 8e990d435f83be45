#version 450
// FLAGS: --to hlsl
// The position and the mask describe the sample, and not the pixel.
layout(location = 0) out vec4 color;

void main() {
    color = gl_FragCoord + vec4(gl_SampleID, gl_SampleMaskIn[0], 0.0, 0.0);
}

#version 450
// FLAGS: --to wgsl
// The value is not needed, but the mention makes the shader run for each sample.
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    gl_SamplePosition;
    color = tint;
}

#version 450
// FLAGS: -O --to glsl450
// The value is not needed, but the mention makes the shader run for each sample.
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    int unused = gl_SampleID;
    color = tint;
}

#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 normal;
const int units = gl_MaxImageUnits;
invariant nothing;
invariant position;
flat color;
layout(constant_id = 0) gl_MaxImageUnits;
layout(constant_id = 1) gl_MaxSamples;
void main() {
    invariant normal;
    gl_Position = position;
}
invariant gl_Position;

#version 450
// FLAGS: --to msl
// After early tests the written depth has no effect, and Metal forbids the output.
layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;
void main() {
    gl_FragDepth = 0.5;
    color = vec4(gl_FragDepth);
}

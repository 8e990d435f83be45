#version 310 es
precision mediump float;
layout(early_fragment_tests) in;
layout(location = 0) flat in int which;
layout(location = 0) out vec4 colors[2];
layout(binding = 0) buffer Data { float value; } data[2];
void main() {
    colors[which] = vec4(data[which].value);
    gl_FragDepth = 0.5;
}

#version 330
// FLAGS: --api gl
layout(location = 0) out vec4 unused;

void main() {
    gl_FragData[1] = gl_FragColor;
}

#version 100
// FLAGS: --passes=reuse-values,remove-unused-values --api gl --to essl100
precision mediump float;
uniform vec4 u[8];
void main() {
    gl_FragColor = u[0] * u[1] + u[0] * u[1];
    for (int i = 0; i < 3; i++) {
        gl_FragColor += u[i + 1] * float(i + 1) + u[i + 1];
    }
}

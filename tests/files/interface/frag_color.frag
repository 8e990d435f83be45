#version 330
// SHOW: Decorate.*(Location|Component)
void main() {
    gl_FragColor = gl_FragCoord;
}

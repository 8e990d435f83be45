#version 450
void main() {
    vec2 value;
    value
// REPEAT 200: .xx[0].xx
    ;
}

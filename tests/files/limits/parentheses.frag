#version 450
void main() {
    float value =
// REPEAT 300: (
    1.0
// REPEAT 300: )
    ;
}

#version 450
void main() {
// REPEAT 600: {
// REPEAT 600: }
}

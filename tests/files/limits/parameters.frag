#version 450
void wide(
// REPEAT 255: float p{i},\n
    float last) {}
void main() {}

#version 450
struct Wide {
// REPEAT 16384: float m{i};\n
};
void main() {}

#version 450
layout(location = 0) out float result;
float f0() { return 1.0; }
// REPEAT 5000: float f{next}() { return f{i}(); }
void main() { result = f5000(); }

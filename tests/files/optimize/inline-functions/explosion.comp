// FLAGS: -O
// SHOW: OpName %f\d
// Thirty doublings would not fit any budget, so some of the functions stay.
#version 450
layout(binding = 0) buffer Data { float a; };
float f0(float x) { return sin(x); }
// REPEAT 31: float f{next}(float x) { return f{i}(f{i}(x)); }\n
void main() { a = f31(a); }

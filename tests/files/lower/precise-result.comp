#version 450
// SHOW: NoContraction|= OpF(Mul|Add)
layout(binding = 0) buffer Data { float x; };
struct Exact { precise float value; };
Exact make() {
    return Exact(x * x + x);
}
void main() {
    x = make().value;
}

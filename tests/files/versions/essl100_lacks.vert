#version 100
// FLAGS: --api gl
struct Holder {
    float values[2];
};

float twice(float x);
float twice(float x);

float sin(float x) {
    return x;
}

Holder make();

void main() {
    Holder first, second;
    first = second;
    bool same = first == second;
    float item = float[2](1.0, 2.0)[0];
    float sampler3D;
}

#version 120
// FLAGS: --api gl
uniform float weights[(5, 3)];
highp float precise_value;
const float shared_name = 1.0;

struct Outer {
    struct Inner {
        float value;
    } inner;
};

float shared_name() {
    return 1.0;
}

float sin(float x, float y) {
    return x + y;
}

float converted(float) {
    return 1;
}

void hides_parameter(float x) {
    float x;
}

layout(std140) uniform;

void main() {
    float local(float x);
    float hidden = sin(1.0);
    float grown[];
    grown[2] = 1.0;
    float grown[] = float[](1.0, 2.0);
}

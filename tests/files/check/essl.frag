#version 310 es
float unqualified;
layout(binding = 0) uniform sampler3D volume;
precision highp vec2;
mediump bool flag;
layout(location = 0) in mediump float arriving;
float derived = arriving;
float open[];
float sin(int angle) { return 0.0; }
void precision_differs(lowp float value);
void precision_differs(highp float value) {}
double wide;

void main() {
    float real = 1;
    real = real * 2;
    real = real.x;
    const float copied = real;
    vec2 listed = {1.0, 2.0};
    void local_prototype();
    switch (1) { case 1u: break; }
}

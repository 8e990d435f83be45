// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir -ffast-math
#version 450
layout(binding = 0) buffer Data { float a; float b; float result; vec2 pair; };
void main() {
    float x = a;
    float y = b;
    result = 1.0 * x - 0.0;
    result = -x * -y;
    result = x + -y;
    result = abs(-x);
    result = floor(ceil(x));
    pair = pair * vec2(x);
    // These change some results.
    result = x + 0.0;
    result = x * 0.0;
    result = x - x;
    result = x * 3.0 * 5.0;
    result = x / 4.0;
    result = pow(x, 2.0);
}

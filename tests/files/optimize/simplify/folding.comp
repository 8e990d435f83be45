// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { int i; uint u; float f; vec3 v; };
void main() {
    int seven = 7;
    float two = 2.0;
    mat2 m = mat2(1.0, 2.0, 3.0, 4.0);
    i = (-seven >> 1) + seven / 2 + bitfieldExtract(seven, 1, 2) + int(two * 1.75);  // -4 + 3 - 1 + 3
    u = uint(-seven) >> 28;
    f = pow(two, 3.0) + determinant(m) + (two < 3.0 ? 0.5 : 0.0);
    v = vec3(m * vec2(two, 1.0), length(vec2(3.0, two + two)));
}

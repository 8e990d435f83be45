#version 110
// FLAGS: --api gl
uniform int count;
uniform mat3 rotation;
float pair[2];
float[2] typed;
const float computed = sin(1.0);

void fill(out float values[2]) {}

void main() {
    float other[2];
    float copy[2] = pair;
    other = pair;
    bool same = other == pair;
    int size = pair.length();
    int bits = count % 2;
    bits = count << 1;
    bits &= 1;
    bits = ~count;
    float converted = 1.0 + count;
    mat2 smaller = mat2(rotation);
    float suffixed = 1.0f;
    float packed;
    float dvec2;
}

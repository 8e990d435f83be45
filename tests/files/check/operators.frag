#version 450
struct Pair { float first, second; };
layout(binding = 0) uniform sampler2D maps[2];
layout(constant_id = 0) const int count = 2;
layout(binding = 1) uniform Block { float value; } block;
void nothing() {}

void main() {
    vec2 two; vec3 three; mat3x2 wide; bvec2 flags; int whole; float real; Pair pair; ivec2 cells;
    two + three;
    wide * two;
    two * wide;
    real % 2.0;
    real & 1;
    whole << cells;
    whole << real;
    two < two;
    pair < pair;
    pair == two;
    nothing() == nothing();
    flags && flags;
    true + true;
    -pair;
    ~real;
    !flags;
    whole > 0 ? two : three;
    whole ? 1 : 2;
    if (flags) {}
    if (whole = 1) {}
    maps[0] == maps[1];
    float sized[count];
    sized == sized;
    block == block;
}

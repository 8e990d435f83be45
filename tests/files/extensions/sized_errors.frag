// FLAGS: -Wall
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
layout(location = 0) in bfloat16_t brain;
layout(location = 1) in int16_t interpolated;
layout(location = 2) in float16_t narrow;
layout(location = 0) out uint64_t wide;
layout(binding = 0) buffer Data { bfloat16_t b; float16_t h; int8_t i; uint8_t u; int64_t l; float f; int k; };
void either(int16_t x);
void either(int64_t x);
void main() {
    b = b + b;
    b = -b;
    b = bfloat16_t(true);
    b = h;
    h = k;
    f = l;
    i = u;
    k = 65536s;
    h = 70000.0hf;
    h = 1e-9hf;
    either(i);
    f = interpolateAtCentroid(narrow);
    k = dotEXT(ivec2(k), ivec2(k));
    switch (k) {
        case 1l: break;
    }
}

#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
struct Pair { int16_t a, b; };
layout(binding = 0) buffer Data { float16_t h; f16vec4 v; int8_t i; Pair p, q; float f; };
shared uint8_t bytes[4];
float16_t give(int16_t taken);
void main() {
    Pair local;
    h = h + h;
    f *= h;
    i++;
    i = ~i;
    h = abs(h);
    v.xy = v.zw;
    h = v[1];
    p = q;
    f = h;
    h = 1.0hf;
    f16mat2 m;
    int64_t wide;
}

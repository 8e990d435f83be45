// FLAGS: --target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|Dot|OpDPdx|OpFunctionCall|OpSpecConstant
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_bfloat16 : require
layout(constant_id = 0) const uint8_t small = uint8_t(3);
layout(constant_id = 1) const float16_t scale = 0.5hF;
const int64_t product = small * -2l;
layout(location = 0) in f16vec2 coordinate;
layout(binding = 0) buffer Data {
    f16mat2x3 m; bf16vec4 b; f16vec2 h; i16vec2 e; i8vec4 i; u8vec4 u; int64_t l; float64_t d; int32_t k;
};
void promoted(int16_t x) {}
void promoted(int x) {}
void main() {
    promoted(i.x);
    k = dotEXT(u, i) + dotPacked4x8AccSatEXT(k, k, k);
    l = dotEXT(i64vec2(l), i64vec2(product));
    b.x = dot(b, b);
    b.y = dot(b.x, b.y);
    b.zw = bf16vec2(h);
    h = f16vec2(b.xy) + f16vec2(bf16vec2(i.xy));
    h = dFdx(coordinate) * scale;
    h = ldexp(frexp(h, e), e) + transpose(m) * f16vec3(mat2x3(m)[0]);
    d = max(h.x, 1.0) + sqrt(2);
}

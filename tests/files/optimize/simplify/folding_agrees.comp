// FLAGS: --passes=expand-operations,promote-variables,simplify
// SHOW: OpStore
// Each expression is folded by the front end from constants, and by the pass from variables. The store is of zero if
// all agree, and else of the last line that does not.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int result; };

#define VALUES(qualifier) \
    qualifier int i = -1000, j = 7; \
    qualifier uint u = 0xF0000123u; \
    qualifier int8_t tiny = int8_t(-100); \
    qualifier int64_t wide = -0x123456789l; \
    qualifier float f = 0.3, g = -2.75; \
    qualifier double d = 1.0lf / 3.0lf; \
    qualifier float16_t h = 0.1hf; \
    qualifier vec3 v = vec3(0.6, 0.0, -0.8), w = vec3(0.5, 2.0, 1.5); \
    qualifier mat3 m = mat3(2, 1, 0, -1, 3, 5, 7, 0, 4); \
    qualifier mat2x3 n = mat2x3(1, 2, 3, 4, 5, 7);

#define SAME(type, expression) \
    { VALUES(const) const type known = expression; \
      { VALUES() failed = max(failed, int((expression) != known) * __LINE__); } }

void main() {
    int failed = 0;
    SAME(ivec4, ivec4(i + j, i - j, i * j, i / j))
    SAME(ivec4, ivec4(i >> j, i << j, ~i ^ j, -i % j))
    SAME(uvec4, uvec4(u >> j, u / 7u, u % 7u, u * u))
    SAME(bvec4, bvec4(i < j, uint(i) < uint(j), i >= j, u > 1u))
    SAME(bvec4, bvec4(f < g, f <= g, f > g, f >= g))
    SAME(bvec4, bvec4(f == g, f != g, isnan(f), isinf(f)))
    SAME(bvec2, bvec2(any(lessThan(v, vec3(0))), all(lessThan(v, vec3(0)))))
    SAME(i8vec3, i8vec3(tiny + tiny, tiny >> 2, i))
    SAME(u64vec4, u64vec4(wide * wide, wide >> 35, u, tiny))
    SAME(uvec4, uvec4(wide, uint8_t(tiny), int(g), uint(-g)))
    SAME(vec4, vec4(i, u, d, h))
    SAME(f16vec3, f16vec3(h * h, h + 3.0hf, f))
    SAME(dvec2, dvec2(d * d, sqrt(d)))
    SAME(ivec4, ivec4(abs(i), sign(i), min(i, j), clamp(i, -j, j)))
    SAME(uvec3, uvec3(min(u, 1u), max(u, 1u), clamp(u, 1u, 9u)))
    SAME(ivec4, ivec4(findMSB(i), findMSB(u), findLSB(i), bitCount(i)))
    SAME(ivec3, ivec3(bitfieldExtract(i, 4, j), bitfieldInsert(i, j, 1, 9), bitfieldReverse(j)))
    SAME(uint, bitfieldExtract(u, 25, j))
    SAME(vec4, vec4(round(g), roundEven(g), trunc(g), floor(g)))
    SAME(vec4, vec4(ceil(g), fract(g), abs(g), sign(g)))
    SAME(vec4, vec4(sin(f), cos(f), tan(f), atan(f, g)))
    SAME(vec4, vec4(asin(f), acos(f), atan(f), radians(f)))
    SAME(vec4, vec4(sinh(f), cosh(f), tanh(f), degrees(f)))
    SAME(vec4, vec4(asinh(f), acosh(-g), atanh(f), pow(f, g)))
    SAME(vec4, vec4(exp(f), log(f), exp2(f), log2(f)))
    SAME(vec4, vec4(sqrt(f), inversesqrt(f), mod(g, f), ldexp(f, -j)))
    SAME(vec4, vec4(min(f, g), max(f, g), clamp(-g, g, f), fma(f, g, g)))
    SAME(vec3, vec3(mix(f, g, f), step(f, g), smoothstep(g, 1.0, f)))
    SAME(vec3, vec3(length(w), distance(v, w), dot(v, w)))
    SAME(mat3, mat3(cross(v, w), normalize(w), reflect(w, v)))
    SAME(mat2x3, mat2x3(refract(normalize(w), v, f), faceforward(v, w, -v)))
    SAME(mat2x3, m * n)
    SAME(mat3x2, transpose(n) * f)
    SAME(vec3, n * v.xz + m * w)
    SAME(vec2, w * n)
    SAME(mat2x3, outerProduct(w, v.xz))
    SAME(mat3, inverse(m) + determinant(m))
    SAME(uvec4, uvec4(packUnorm2x16(v.xz), packSnorm2x16(v.xz), packHalf2x16(v.xz), floatBitsToUint(g)))
    SAME(uvec2, uvec2(packUnorm4x8(v.xzyx), packSnorm4x8(v.xzyx)))
    SAME(mat2x4, mat2x4(unpackUnorm4x8(u), unpackSnorm4x8(u)))
    SAME(mat3x2, mat3x2(unpackUnorm2x16(u), unpackSnorm2x16(u), unpackHalf2x16(u)))
    SAME(uvec2, unpackDouble2x32(d))
    SAME(u16vec4, u16vec4(unpack16(wide)))
    result = failed;
}

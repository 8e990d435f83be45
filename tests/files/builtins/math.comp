#version 460
// SHOW: OpCapability|OpExtension
layout(local_size_x = 1) in;
layout(binding = 0) buffer Values {
    vec4 v;
    dvec3 d;
    ivec3 i;
    uvec2 u;
    mat3 m;
    mat2x3 narrow;
    float f;
    double wide;
    bool flag;
};

void angles() {
    v = radians(v) + degrees(v) + sin(v) + cos(v) + tan(v) + asin(v) + acos(v) + atan(v) + atan(v, v);
    f = sinh(f) + cosh(f) + tanh(f) + asinh(f) + acosh(f) + atanh(f);
}

void exponentials() {
    v = pow(v, v) + exp(v) + log(v) + exp2(v) + log2(v);
    d = sqrt(d) + inversesqrt(d);
}

void commons() {
    v = abs(v) + sign(v) + floor(v) + trunc(v) + round(v) + roundEven(v) + ceil(v) + fract(v);
    v = mod(v, f) + min(v, f) + max(v, v) + clamp(v, 0, 1) + mix(v, v, f) + step(f, v) + smoothstep(f, f, v);
    d = mod(d, d) + mix(d, d, isnan(d)) + mix(d, d, isinf(d)) + fma(d, d, d) + ldexp(d, i);
    i = abs(i) + sign(i) + min(i, 1) + max(i, i) + clamp(i, -1, 1) + floatBitsToInt(v.xyz);
    u = min(u, 1u) + max(u, u) + clamp(u, u, u) + floatBitsToUint(v.xy);
    v.xy = intBitsToFloat(i.xy) + uintBitsToFloat(u);
    flag = mix(flag, !flag, f > 0.0);
}

void out_arguments() {
    v.xy = modf(v.zw, v.yx);
    f = frexp(f, wide);
    d = frexp(d, i);
    f = frexp(f, v[i.x]);
    u = uaddCarry(u, u, u) + usubBorrow(u, u, u.yx);
    umulExtended(u.x, u.y, u.x, u.y);
    imulExtended(i, i, i, d);
}

void packing() {
    u.x = packUnorm2x16(v.xy) + packSnorm2x16(v.xy) + packUnorm4x8(v) + packSnorm4x8(v) + packHalf2x16(v.xy);
    v.xy = unpackUnorm2x16(u.x) + unpackSnorm2x16(u.x) + unpackHalf2x16(u.x);
    v = unpackUnorm4x8(u.x) + unpackSnorm4x8(u.x);
    u = unpackDouble2x32(packDouble2x32(u));
}

void geometry() {
    f = length(v) + distance(v, v) + dot(v, v) + dot(f, f) + determinant(m);
    d = cross(d, d) + normalize(d) + faceforward(d, d, d) + reflect(d, d) + refract(d, d, wide);
    m = inverse(m) + outerProduct(v.xyz, v.yzw);
    narrow = matrixCompMult(narrow, transpose(outerProduct(v.xy, v.xyz)));
}

void relations() {
    flag = any(lessThan(v, v)) || all(lessThanEqual(i, i)) || any(greaterThan(u, u)) || all(greaterThanEqual(d, d));
    flag = any(equal(not(equal(v, v)), notEqual(notEqual(v, v), bvec4(flag))));
    flag = anyInvocation(flag) && allInvocations(flag) && allInvocationsEqual(flag);
}

void bits() {
    i = bitfieldExtract(i, 1, 2) + bitfieldInsert(i, i, 1, 2) + bitfieldReverse(i) + findLSB(i) + findMSB(i);
    u = bitfieldExtract(u, i.x, i.y);
    i.xy = bitCount(u) + findLSB(u) + findMSB(u);
}

void main() {
    angles();
    exponentials();
    commons();
    out_arguments();
    packing();
    geometry();
    relations();
    bits();
}

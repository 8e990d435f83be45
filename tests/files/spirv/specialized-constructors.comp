#version 450
// SHOW: OpSpec
// OpSpecConstantOp cannot convert between integers and floats, so the constant arguments are converted beforehand.
layout(constant_id = 0) const float f = 1.0;
layout(constant_id = 1) const int n = 2;
const vec3 mixed = vec3(f, ivec3(1, 2, 3));
const ivec3 truncated = ivec3(n, vec2(1.5, 2.5));
const mat2 square = mat2(f, ivec3(1));
const mat3 widened = mat3(square);
const dmat2 doubled = square;

void main() {}

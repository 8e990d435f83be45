#version 330
// A name that this version lacks is free for the user.
float fma(float a) { return a; }

void main() {
    float x = fma(1.0);
    x = fma(x, x, x);
    x = dFdx(x);
    uint packed_value = packHalf2x16(vec2(x));
    ivec2 chosen = mix(ivec2(0), ivec2(1), bvec2(true));
    memoryBarrierAtomicCounter();
    EmitVertex();
}

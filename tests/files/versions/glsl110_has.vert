#version 110
// FLAGS: --api gl
// Words of later versions are names, functions have names of their own, and definitions may nest.
uniform float uint, flat, centroid, lowp, layout, dmat2, isampler2D;
uniform sampler2D layers[2];
const float scale = (1.0, 2.0);
float sized[(1, 2)];;

struct Outer {
    struct Inner {
        float value;
    } inner;
};

float scale(float x) {
    return x * scale;
}

void main() {
    float later(float x);
    float exp = exp(uint);
    float later = later(exp);
    Inner inner = Inner(scale(later));
    vec4 sum = vec4(inner.value + flat + centroid + lowp + layout + dmat2 + isampler2D);
    for (int index = 0; index < 2; ++index) {
        sum += texture2DLod(layers[index], vec2(0.5), 0.0);
    }
    gl_Position = sum;
}

float later(float x) {
    return x + 1.0;
}

#version 310 es
precision mediump float;

#ifndef TAPS
#define TAPS 5
#endif

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Pass {
    vec2 direction;
} pass;

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    highp vec2 texel = pass.direction / vec2(textureSize(source, 0));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -TAPS / 2; i <= TAPS / 2; ++i) {
        float weight = exp(-8.0 * float(i * i) / float(TAPS * TAPS));
        sum += weight * texture(source, uv + float(i) * texel);
        total += weight;
    }
    color = sum / total;
}

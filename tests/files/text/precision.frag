#version 310 es
// FLAGS: --to essl310
precision mediump float;
layout(location = 0) in vec2 low;
layout(location = 1) in highp vec2 high;
layout(location = 0) out vec4 color;
const highp float scale = 100000.0;

float half_of(float x) { return x * 0.5; }

void main() {
    // These need nothing added.
    vec2 a = low * 2.0 + vec2(int(low.x), 1);
    highp vec2 b = high * low + 0.1;
    // A constant that was highp must stay so.
    highp float c = low.x * scale;
    highp vec2 d = vec2(low.y, scale);
    color = vec4(half_of(a.x++), b.x, c, d.y);
}

#version 310 es
// FLAGS: -O --to essl300
// Only a comparison that was `mediump` in the source may round its constant. A macro has no precision either.
precision mediump float;
layout(constant_id = 0) const highp float LIMIT = 0.3;
layout(location = 0) in vec2 low;
layout(location = 0) out highp vec4 results[2];

void main() {
    highp vec2 high = low;
    results[0] = vec4(high.x > 0.1, high.x > 0.5, low.y == 0.2, low.x < LIMIT);
    results[1] = vec4(lessThan(high, vec2(0.7)), min(low.x, LIMIT), low.y < sin(LIMIT));
}

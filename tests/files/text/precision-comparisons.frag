#version 310 es
// FLAGS: -O --to essl300
// Only a comparison that was `mediump` in the source may round its constant. A macro has no precision either.
precision mediump float;
layout(constant_id = 0) const highp float LIMIT = 0.3;
layout(location = 0) in vec2 low;
layout(location = 1) flat in mediump int choice;
layout(location = 0) out highp vec4 results[2];

void main() {
    highp vec2 high = low;
    results[0] = vec4(high.x > 0.1, high.x > 0.5, low.y == 0.2, low.x < LIMIT);
    results[1] = vec4(lessThan(high, vec2(0.7)), min(low.x, LIMIT), low.y < sin(LIMIT));
    highp int selector = choice;
    switch (selector) {
        case 70000: discard;
        case 1: results[0].x = 2.0;
    }
}

#version 320 es
precision highp float;
struct Surface { vec2 position; };
layout(location = 0) in vec4 color;
layout(location = 1) in Surface surface;

void main() {
    vec4 copy = color;
    interpolateAtCentroid(copy);
    interpolateAtSample(color * 2.0, 0);
    interpolateAtOffset(color.xy, vec2(0.0));
    interpolateAtCentroid(surface.position);
}

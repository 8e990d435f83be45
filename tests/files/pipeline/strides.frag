// VERB: reflect
// FLAGS: strides.vert.glsl
// What this stage reads as the second item is `second` to the other.
#version 450
struct Item { float first; };
layout(binding = 0) readonly buffer Items { Item items[]; };

void main() {
    gl_FragDepth = items[1].first;
}

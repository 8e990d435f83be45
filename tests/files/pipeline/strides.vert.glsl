#version 450
struct Item { float first; float second; };
layout(binding = 0) readonly buffer Items { Item items[]; };

void main() {
    gl_PointSize = items[0].first;
}

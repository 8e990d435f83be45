#version 450
// FLAGS: --print-ir
struct Item { bool on; mat2 turn; };
layout(binding = 0, std140) buffer Data {
    layout(row_major) Item item;
    bvec3 flags;
    vec4 v;
    int i;
};
const float weights[3] = float[](0.25, 0.5, 0.25);

float[2] pair() {
    return float[](v.x, v.y);
}

void main() {
    Item copy = item;
    item = copy;
    flags.zx = bvec2(copy == item, flags.y);
    v.wzy[i] = weights[i] + weights[i + 1];
    v.x = pair()[i] + pair()[1] + (-v)[i];
}

#version 460
// SHOW: OpConstantNull|OpVariable|OpConstantComposite
#extension GL_EXT_null_initializer : require
layout(constant_id = 0) const int size = 4;
struct Pair { bool flag; ivec2 numbers[2]; };
shared float tile[size] = {};
const Pair constant = {};
mat2 global = {};
void main() {
    Pair local = {};
    int sized[constant.numbers[1].y + 1];
    tile[0] = global[0].x + float(local.flag);
}

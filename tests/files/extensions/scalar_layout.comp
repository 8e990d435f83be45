#version 460
// SHOW: Offset|Stride
// VALIDATE: --scalar-block-layout
#extension GL_EXT_scalar_block_layout : require
struct Pair { double wide; float narrow; };
layout(scalar) buffer;
layout(binding = 0) buffer Packed { float a; vec3 b[2]; mat3x2 c; Pair d[2]; float e; };
layout(binding = 1, std430) uniform Tight { float list[2]; vec3 f; };
void main() {
    e = list[1];
}

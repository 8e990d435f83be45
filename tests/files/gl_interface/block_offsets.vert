#version 440
// FLAGS: --api gl
// SHOW: Offset|ArrayStride
// The default packing is laid out as std140, for buffers too. An inherited packing honors `align`.
buffer Shared { float values[2]; float after; };
layout(std430) buffer;
layout(align = 32) buffer Aligned { float first; float second; };
void main() {
    first = after;
}

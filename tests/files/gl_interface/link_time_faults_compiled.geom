#version 440
// FLAGS: --api gl
// Code cannot be made without what is missing.
in vec4 color[];
layout(xfb_offset = 0, xfb_stride = 4) out vec4 wide;
subroutine void Step();
subroutine uniform Step next;
void main() {
    next();
}

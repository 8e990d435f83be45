#version 440
// VERB: check
// FLAGS: --api gl
// A driver compiles this: what is missing may be in another source of the stage.
in vec4 color[];
layout(xfb_offset = 0, xfb_stride = 4) out vec4 wide;
subroutine void Step();
subroutine uniform Step next;
void main() {
    next();
}

#version 400
// FLAGS: --api gl --link subroutine_shared.frag.glsl
subroutine void Step();
subroutine(Step) void only() {}
subroutine uniform Step next;
uniform float scale;
void main() {
    next();
}

#version 400
subroutine void Step();
subroutine(Step) void only() {}
subroutine uniform Step next;
uniform float scale;
void main() {
    next();
}

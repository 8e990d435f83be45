#version 400
// FLAGS: --api gl
subroutine void Step();
subroutine uniform Step next;
void main() {
    next();
}

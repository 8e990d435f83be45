#version 400
// VERB: compile
// FLAGS: --api gl
subroutine void Step();
subroutine uniform Step next;
void main() {
    next();
}

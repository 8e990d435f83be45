#version 400
// VERB: check
// FLAGS: --api gl
subroutine void Step();
subroutine uniform Step next;
subroutine(Step) void again() { next(); }
void main() {
    next();
}

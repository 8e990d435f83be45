#version 450
// FLAGS: --to wgsl
void meet() { barrier(); }
void main() {
    if (gl_GlobalInvocationID.x > 100u) {
        return;
    }
    meet();
}

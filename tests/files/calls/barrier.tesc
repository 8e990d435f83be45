#version 450
layout(vertices = 3) out;

void wait() { barrier(); }

void main() {
    barrier();
    if (gl_InvocationID == 0) {
        barrier();
        return;
    }
    barrier();
}

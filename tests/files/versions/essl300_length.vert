#version 300 es
// FLAGS: --api gl
int calls = 0;

int[2] counted() {
    ++calls;
    return int[2](1, 2);
}

void main() {
    int size = counted().length();
    gl_Position = vec4(size, calls, 0, 1);
}

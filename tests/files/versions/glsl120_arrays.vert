#version 120
// FLAGS: --api gl
float table[];

float first() {
    return table[0];
}

float seed = 2.0;
float table[] = float[](seed, 3.0);

float[2] reversed(float values[2]) {
    return float[](values[1], values[0]);
}

void main() {
    float local[];
    local[1] = first();
    float local[] = float[](local[1], 1);
    float, last = reversed(table) == local ? 1.0 : 0.0;
    gl_Position = vec4(local[0], local.length(), last, 1);
}

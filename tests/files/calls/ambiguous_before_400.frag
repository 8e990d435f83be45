#version 330
void pair(float a, float b) {}
void pair(float a, int b) {}

void main() {
    // Two rows give 'max(float, float)', which is still one function.
    float x = max(gl_FragCoord.x, 1);
    pair(x, 1);
    pair(1, 1);
}

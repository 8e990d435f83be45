#version 450
void crossed(float a, int b) {}
void crossed(int a, float b) {}
void unranked(uint a) {}
void unranked(float a) {}

void main() {
    crossed(1, 2);
    unranked(1);
}

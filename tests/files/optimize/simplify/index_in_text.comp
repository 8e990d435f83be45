// FLAGS: --passes=promote-variables,simplify --to glsl450 -o -
#version 450
layout(binding = 0) buffer Data { int flag; int values[4]; };
void main() {
    int index = 4;
    if (flag != 0) {
        values[index] = 1;
    }
}

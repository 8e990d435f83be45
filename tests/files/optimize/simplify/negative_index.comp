// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { int flag; int values[4]; };
void main() {
    int index = -1;
    if (flag != 0) {
        values[index] = 1;
    }
}

#version 450
layout(binding = 0) buffer Data { int x; };
const int table[] = {
    // REPEAT 66000: {i},\n
    0
};

void main() {
    x = table[x];
}

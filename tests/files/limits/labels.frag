#version 450
void main() {
    switch (1) {
// REPEAT 16384: case {i}:\n
        break;
    }
}

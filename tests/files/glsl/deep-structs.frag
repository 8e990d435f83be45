#version 450
// FLAGS: --to essl100
// The time must not grow with the number of components, which doubles with each struct.
struct S0 { float a; };
// REPEAT 26: struct S{next} { S{i} a, b; };
layout(location = 0) out vec4 color;

void main() {
    S26 first;
    S26 second = first;
    color = vec4(first == second);
}

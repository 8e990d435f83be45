#version 450
// FLAGS: --to hlsl
// FXC takes the index of the array, and the counter, but not the other two.
layout(location = 0) flat in int choice;
layout(location = 0) out vec4 color;

void main() {
    mat2 frames[2] = mat2[](mat2(1.0), mat2(2.0));
    frames[choice][choice] = vec2(3.0);
    for (int index = 0; index < 4; index++) {
        color[index] = frames[choice][1][choice];
    }
    color[choice] += 0.5;
}

#version 450
// FLAGS: --to wgsl
// A member that has a qualifier of its own is still flat.
struct Pair { mediump float first; float second; };
layout(location = 0) in Varyings { flat Pair pair; } varyings[2];
layout(location = 0) out vec4 color;
void main() {
    color = vec4(varyings[0].pair.first + varyings[1].pair.second);
}

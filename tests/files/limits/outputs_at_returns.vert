// FLAGS: --to wgsl --safety-limit growth_bytes=100000
// Each element is copied out at each return.
#version 450
layout(location = 0) in float choice;
layout(location = 0) out float weights[120];
void main() {
    weights[0] = 1.0;
// REPEAT 300: if (choice == {i}.0) return;\n
}

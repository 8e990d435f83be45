// FLAGS: --to sksl --safety-limit growth_bytes=100000
// SkSL has no structs as uniforms, so each number would become one.
#version 450
struct S0 { vec4 value; };
// REPEAT 20: struct S{next} { S{i} left; S{i} right; };\n
layout(binding = 0) uniform Trees { S20 tree; };
layout(location = 0) out vec4 color;
S20 copy;
void main() {
    copy = tree;
    color = vec4(1.0);
}

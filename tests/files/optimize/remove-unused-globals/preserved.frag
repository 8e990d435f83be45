// FLAGS: -O -fpreserve-bindings
// SHOW: Binding
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
layout(binding = 1) uniform Unused { int never; };
layout(binding = 2) uniform sampler2D only_in_dead_code;
layout(constant_id = 0) const int UNUSED = 1;
layout(location = 0) in vec2 unused_input;
int unused_private;
void main() { int local = b; texture(only_in_dead_code, vec2(0)); a = local; }

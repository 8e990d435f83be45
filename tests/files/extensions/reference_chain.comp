#version 460
// A long chain of references is lowered and written without recursion.
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Link0 { int value; };
// REPEAT 3000: layout(buffer_reference) buffer Link{next} { Link{i} before; int value; };\n
layout(push_constant) uniform Roots { Link3000 last; };
void main() {
    last.before.value = 1;
}

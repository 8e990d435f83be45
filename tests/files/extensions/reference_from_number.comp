#version 460
// SHOW: OpCapability
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Word { int value; };
layout(push_constant) uniform Roots { uint64_t address; };
void main() {
    Word(address).value = 1;
}

#version 460
// SHOW: OpLoad %uint|OpSelect|OpBranch|OpPhi
// The load stays behind its guard. No execution test can show that: lavapipe reads a uniform address in an arm that
// no invocation takes, and crashes on a null one.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Word { uint value; };
layout(push_constant) uniform Roots { Word source; Word result; };
void main() {
    result.value = uint64_t(source) != 0 ? source.value : 7u;
}

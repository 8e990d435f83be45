#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) buffer Data { bool flag; };
spirv_instruction(id = 63) void copy(spirv_by_reference bool target, spirv_by_reference bool source);

void main() {
    bool local;
    copy(local, flag);
}

// SHOW: OpLoad|OpStore|OpINotEqual|OpSelect |OpCopyLogical|OpCopyMemory
// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_spirv_intrinsics : require
struct Pair { float first; float second; };
layout(binding = 0) buffer Data { bool flag; bool copied; Pair pair; Pair other; };

spirv_instruction(id = 61) bool load(spirv_by_reference bool source, spirv_literal int access);
spirv_instruction(id = 61) Pair load(spirv_by_reference Pair source);
spirv_instruction(id = 62) void store(spirv_by_reference bool target, bool value);
spirv_instruction(id = 62) void store(spirv_by_reference Pair target, Pair value);
spirv_instruction(id = 63) void copy(spirv_by_reference Pair target, spirv_by_reference Pair source);

void main() {
    store(copied, load(flag, 1));
    store(other, load(pair));
    copy(pair, other);
}

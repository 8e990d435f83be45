#version 460
// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|OpDecorate|Offset
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
shared Bytes { uint8_t bytes[16]; };
layout(std140) shared;
shared Floats { bool flag; layout(offset = 32) float list[2]; } floats;
void main() {
    floats.flag = bytes[1] == uint8_t(0);
}

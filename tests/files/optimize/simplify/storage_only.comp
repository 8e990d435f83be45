// FLAGS: -O --target-env vulkan1.2
// SHOW: OpCapability|OpFConvert
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t result; };
void main() {
    float wide = 2.0;
    result = float16_t(wide * 3.0);
}

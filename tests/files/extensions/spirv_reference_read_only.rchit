// FLAGS: --target-env=vulkan1.2
// SHOW: OpStore
#version 460
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_ray_tracing : require
layout(shaderRecordEXT) buffer Record { float scale; };
hitAttributeEXT vec2 position;
layout(location = 0) rayPayloadInEXT float result;

spirv_instruction(id = 61) float load(spirv_by_reference float source);

float fetch(spirv_by_reference float source) {
    return load(source);
}

// Neither argument is copied back.
void main() {
    result = fetch(scale) + fetch(position.x);
}

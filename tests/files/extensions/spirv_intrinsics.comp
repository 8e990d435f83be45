// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|OpExtInst|OpExecutionMode|Decorate|OpTypeFloat|OpTypeStruct|OpCopyObject|OpReadClock|Volatile|OpFunctionCall|Workgroup
#version 450
#extension GL_EXT_spirv_intrinsics : require
#define GL_MY_clock 1
layout(constant_id = 3) spirv_decorate(0) const uint width = 4;
spirv_execution_mode(capabilities = [4466], extensions = ["SPV_KHR_float_controls"], 4461, 32);
spirv_execution_mode(17, 2, 3, 4);

spirv_decorate(11, 28) in uvec3 gl_MyInvocation;
const uint gl_MaxDrawBuffers = 3;
spirv_storage_class(4) float partial[4];
layout(binding = 0) buffer Counter { uint count; } counter;
layout(binding = 1) spirv_decorate_id(5634, counter) buffer Data {
    spirv_decorate_string(5635, "a name") spirv_decorate(23) float value;
};
spirv_decorate(33, 7) uniform Late { float late; };
layout(push_constant) uniform Push { float pushed; };
layout(binding = 2) spirv_storage_class(12) Stored { float first; vec4 second; } stored;

#define Single spirv_type(id = 22, 32)
#define Pair spirv_type(id = 30, float, spirv_type(id = 28, int, spirv_id width + 1))
spirv_instruction(id = 124) Single from_bits(uint bits);
spirv_instruction(id = 1) Pair any_pair();
spirv_instruction(id = 81) float first_of(Pair pair, spirv_literal int index);
spirv_instruction(id = 127) float negate(Single x);
spirv_instruction(id = 61) float load(spirv_by_reference float pointer, spirv_literal uint operands);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, out float whole);
spirv_instruction(set = "NonSemantic.Marker", id = 70000) void mark();

spirv_decorate(0) float twice(spirv_by_reference float x) {
    x *= 2.0;
    return x;
}

float unwrap(Single x) {
    return negate(x);
}

void main() {
    spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 clock(uint scope);
    Single single = from_bits(clock(3).x + gl_MyInvocation.x + gl_MaxDrawBuffers);
    float local = load(value, 1) + unwrap(single) + first_of(any_pair(), 0);
    twice(local);
    twice(value);
    partial[1] = split(spirv_decorate(0)(local + late + pushed), stored.second.y);
    mark();
}

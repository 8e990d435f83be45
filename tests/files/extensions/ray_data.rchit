// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|Decorate|OpVariable|KHR %|Transpose
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) uniform accelerationStructureEXT scenes[];
layout(location = 0) rayPayloadEXT bool is_shadowed;
layout(location = 1) rayPayloadInEXT vec4 color;
layout(location = 0) callableDataEXT Call { mat3x4 transform; };
layout(shaderRecordEXT) readonly buffer Record { uint64_t address; float weights[4]; };
mat3x4 early = gl_ObjectToWorld3x4EXT;

void main() {
    traceRayEXT(scenes[nonuniformEXT(gl_InstanceID)], 0, 1, 0, 0, 0, vec3(0), 0.0, vec3(1), gl_HitTEXT, 0);
    traceRayEXT(accelerationStructureEXT(address), 0, 1, 0, 0, 0, gl_ObjectToWorldEXT[3], 0.0, vec3(1), gl_RayTmaxEXT, 1);
    transform = early * weights[gl_PrimitiveID];
    executeCallableEXT(2, 0);
}

// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_flags_primitive_culling : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(constant_id = 0) const int chosen = 0;
layout(location = 0) rayPayloadEXT vec4 outgoing;
layout(location = 0) rayPayloadInEXT vec4 same_location;
layout(location = 1) rayPayloadInEXT vec4 incoming;
layout(location = 2) rayPayloadInEXT Second { layout(offset = 0) vec4 member; };
layout(location = 3) flat rayPayloadEXT int interpolated;
layout(location = 4) rayPayloadEXT float initialized = 1.0;
layout(location = 0) callableDataEXT float unsized[];
layout(location = 1) callableDataEXT sampler2D opaque;
layout(location = 2) callableDataInEXT float not_here;
layout(location = 0) hitAttributeEXT vec2 attributes;
layout(location = 0) in vec4 varying_input;
layout(shaderRecordEXT, binding = 1) buffer Record { float weight; float rest[]; };
layout(shaderRecordEXT) buffer Records { float other; } records[2];
layout(shaderRecordEXT) uniform Uniforms { float third; };
layout(primitive_culling) uniform;
layout(primitive_culling, std140);

void main() {
    attributes.x = 1.0;
    weight = 1.0;
    gl_ObjectToWorld3x4EXT[0].x = 1.0;
    traceRayEXT(scene, 0, 1, 0, 0, 0, vec3(0), 0.0, vec3(1), 1.0, 7);
    traceRayEXT(scene, 0, 1, 0, 0, 0, vec3(0), 0.0, vec3(1), 1.0, chosen);
    traceRayEXT(scene, 0, 1, 0, 0, 0, vec3(0), 0.0, vec3(1), 1.0, gl_InstanceID);
    reportIntersectionEXT(1.0, 0u);
    terminateRayEXT;
}

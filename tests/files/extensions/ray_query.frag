// SHOW: Binding|OpCapability|OpExtension|RayQuery|OpFunctionParameter
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
layout(primitive_culling);
uniform accelerationStructureEXT scene;
layout(location = 0) flat in int index;
layout(location = 0) out float distance;
rayQueryEXT queries[2][2];

float finish(rayQueryEXT query) {
    rayQueryTerminateEXT(query);
    return rayQueryGetIntersectionTEXT(query, true) + rayQueryGetIntersectionTEXT(query, false);
}

void main() {
    rayQueryInitializeEXT(queries[1][index], scene, gl_RayFlagsSkipAABBEXT, 1, vec3(0), 0.0, vec3(1), 1.0);
    queries[0];
    distance = finish(queries[1][index]);
}

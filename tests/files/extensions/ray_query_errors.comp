#version 460
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform rayQueryEXT bound;
layout(constant_id = 0) const bool chosen = true;
shared rayQueryEXT among_all;
accelerationStructureEXT not_uniform;
void give(out rayQueryEXT query) {}

void main() {
    rayQueryEXT query;
    rayQueryEXT copy = query;
    query = query;
    rayQueryGetIntersectionTEXT(query, chosen);
    rayQueryGetIntersectionTEXT(query, rayQueryProceedEXT(query));
    rayQueryInitializeEXT(query, accelerationStructureEXT(1u), 0, 1, vec3(0), 0.0, vec3(1), 1.0);
    uint flags = gl_RayFlagsSkipAABBEXT;
}

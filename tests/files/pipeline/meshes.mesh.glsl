#version 460
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 3, max_primitives = 1) out;
layout(location = 0) out vec2 place[];
layout(location = 1) perprimitiveEXT out Face { vec3 normal; int material; } faces[];
layout(location = 3) out vec4 of_vertex[];
layout(location = 4) perprimitiveEXT out vec4 of_primitive[];
layout(location = 5) perprimitiveEXT out vec2 narrow[];

void main() {
    SetMeshOutputsEXT(3, 1);
    place[0] = vec2(0);
    faces[0].normal = vec3(0);
    faces[0].material = 1;
    of_vertex[0] = vec4(0);
    of_primitive[0] = vec4(0);
    narrow[0] = vec2(0);
    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
}

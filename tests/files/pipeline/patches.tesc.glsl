#version 450
layout(vertices = 3) out;
layout(location = 0) in vec3 normal[];
layout(location = 1) in float weights[][2];
layout(location = 0) out Corner { vec3 normal; } corners[];
layout(location = 1) patch out vec4 center;
layout(location = 2) out vec4 per_vertex[];
layout(location = 3) patch out float edges[3];

void main() {
    corners[gl_InvocationID].normal = normal[gl_InvocationID] * weights[0][0];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    per_vertex[gl_InvocationID] = center = vec4(1.0);
    edges[0] = 1.0;
}

// VERB: check
// FLAGS: patches.tesc.glsl patches.vert.glsl
#version 450
layout(triangles) in;
layout(location = 0) in Corner { vec3 normal; } corners[];
layout(location = 1) patch in vec4 center;
layout(location = 2) patch in vec4 should_be_per_vertex;
layout(location = 3) in float should_be_patch[];

void main() {
    gl_Position = center + gl_in[0].gl_Position + vec4(corners[0].normal, 1.0);
}

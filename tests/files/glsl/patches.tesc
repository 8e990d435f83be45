#version 450
// FLAGS: --to essl310
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 passed[];
layout(location = 1) patch out float level;

void main() {
    passed[gl_InvocationID] = uv[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    level = 2.0;
    gl_TessLevelOuter[0] = level;
}

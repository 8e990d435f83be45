#version 450
#include "scene.glsl"

layout(vertices = 4) out;

float level_between(int a, int b) {
    vec3 middle = mix(gl_in[a].gl_Position.xyz, gl_in[b].gl_Position.xyz, 0.5);
    return clamp(256.0 / distance(middle, scene.eye), 1.0, 64.0);
}

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    if (gl_InvocationID == 0) {
        vec4 outer = vec4(level_between(0, 3), level_between(0, 1), level_between(1, 2), level_between(3, 2));
        gl_TessLevelOuter = float[](outer.x, outer.y, outer.z, outer.w);
        gl_TessLevelInner = float[](max(outer.y, outer.w), max(outer.x, outer.z));
    }
}

#version 450
#include "scene.glsl"

layout(quads, fractional_odd_spacing, ccw) in;

layout(set = 1, binding = 0) uniform sampler2D height_map;

void main() {
    vec4 near = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x);
    vec4 far = mix(gl_in[3].gl_Position, gl_in[2].gl_Position, gl_TessCoord.x);
    vec4 position = mix(near, far, gl_TessCoord.y);
    position.y += textureLod(height_map, position.xz / 1024.0, 0.0).r;
    gl_Position = scene.view_projection * position;
}

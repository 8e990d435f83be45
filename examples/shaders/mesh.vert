#version 450
#include "scene.glsl"

layout(push_constant) uniform Object {
    mat4 model;
} object;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
} surface;

void main() {
    vec4 world = object.model * vec4(position, 1.0);
    surface.position = world.xyz;
    surface.normal = transpose(inverse(mat3(object.model))) * normal;
    surface.uv = uv;
    gl_Position = scene.view_projection * world;
}

#pragma once

struct Light {
    vec3 position;
    float radius;
    vec3 color;
};

layout(set = 0, binding = 0, std140) uniform Scene {
    mat4 view_projection;
    vec3 eye;
    int light_count;
    Light lights[8];
} scene;

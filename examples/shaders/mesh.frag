#version 450
#include "scene.glsl"

layout(constant_id = 0) const float shininess = 32.0;

layout(set = 1, binding = 0) uniform sampler2D albedo_map;

layout(location = 0) in Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
} surface;

layout(location = 0) out vec4 color;

vec3 shade(Light light, vec3 albedo, vec3 normal, vec3 to_eye) {
    vec3 offset = light.position - surface.position;
    vec3 to_light = normalize(offset);
    float falloff = 1.0 - smoothstep(0.0, light.radius, length(offset));
    float diffuse = max(dot(normal, to_light), 0.0);
    float specular = pow(max(dot(normal, normalize(to_light + to_eye)), 0.0), shininess);
    return light.color * falloff * (albedo * diffuse + specular);
}

void main() {
    vec4 albedo = texture(albedo_map, surface.uv);
    if (albedo.a < 0.5) {
        discard;
    }
    vec3 normal = normalize(surface.normal);
    vec3 to_eye = normalize(scene.eye - surface.position);
    vec3 sum = 0.03 * albedo.rgb;
    for (int i = 0; i < scene.light_count; ++i) {
        sum += shade(scene.lights[i], albedo.rgb, normal, to_eye);
    }
    color = vec4(sum, 1.0);
}

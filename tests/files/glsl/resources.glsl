// What Vulkan has and OpenGL lacks, in forms that every target can be given.
layout(constant_id = 0) const int TAPS = 2;
layout(constant_id = 1) const float BIAS = -0.5;
const int STEPS = TAPS * 2;

struct Light {
    vec3 color;
    bool is_on;
};

layout(push_constant) uniform Push {
    layout(offset = 16) vec4 tint;
} push;

layout(set = 1, binding = 0) uniform Scene {
    Light light;
    layout(offset = 36) float gain;
    layout(row_major) mat2 turn;
};

layout(set = 0, binding = 0) uniform texture2D albedo;
layout(set = 0, binding = 1) uniform sampler nearest;
layout(set = 0, binding = 2) uniform sampler linear;

layout(location = 1) in Surface {
    vec2 uv;
    mediump float fade;
} surface;

layout(location = 0) out vec4 color;

vec4 look(texture2D map, sampler how, vec2 at) {
    return texture(sampler2D(map, how), at, BIAS);
}

void main() {
    Light copy = light;
    color = look(albedo, nearest, turn * surface.uv) * gain;
    for (int i = 0; i < STEPS; i++) {
        color += look(albedo, linear, surface.uv) * push.tint;
    }
    if (copy.is_on) {
        color.rgb *= copy.color * surface.fade;
    }
}

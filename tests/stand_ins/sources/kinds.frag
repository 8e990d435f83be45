#version 450
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler smooth_sampler;
layout(binding = 1) uniform texture2D albedo;
layout(binding = 2) uniform sampler2D combined;
layout(binding = 3, rgba8) uniform readonly image2D stored;
layout(set = 1, binding = 4) uniform Constants { vec4 scale; };
layout(binding = 5) readonly buffer Data { vec4 bias; };
void main() {
    color = texture(sampler2D(albedo, smooth_sampler), vec2(0.5)) + texture(combined, vec2(0.5));
    color = (color + imageLoad(stored, ivec2(0))) * scale + bias;
}

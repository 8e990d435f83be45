#version 450
layout(constant_id = 4) const float GAIN = 2.0;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 1) uniform sampler2D picture;
layout(set = 1, binding = 2) uniform Tone { vec4 tint; float floor; };
layout(binding = 5) uniform Unused { float never; };
void main() {
    color = max(texture(picture, uv) * tint * GAIN, floor);
}

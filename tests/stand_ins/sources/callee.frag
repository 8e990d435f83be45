#version 450
layout(binding = 0) uniform Tone { vec4 tint; };
layout(binding = 1) uniform sampler2D picture;
vec4 shade() {
    return texture(picture, tint.xy);
}

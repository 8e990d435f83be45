#version 450
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Tone { vec4 tint; };
vec4 shade();
void main() {
    color = shade() * tint;
}

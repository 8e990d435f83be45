#version 450
uniform sampler2D before;
uniform float unused;
uniform sampler2D between;
uniform vec2 at;
uniform Tint { vec4 tint; };
layout(location = 0) out vec4 color;
void main() {
    color = texture(before, at) + texture(between, at) + tint;
}

#version 450
struct Light { vec4 color; };
uniform sampler2D before;
layout(location = 1) uniform Light sun;
layout(location = 2) uniform Light unused;
uniform sampler2D between;
layout(location = 3) uniform Light lamps[3];
layout(location = 6) uniform vec2 at;
uniform Tint { vec4 tint; };
layout(location = 0) out vec4 color;
void main() {
    color = texture(before, at) + texture(between, at) + sun.color + lamps[1].color + tint;
}

// FLAGS: --passes=promote-variables,convert-ifs --print-ir
// A derivative and a sample stay under their condition.
#version 450
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 place;
layout(location = 0) out vec2 color;
void main() {
    vec2 value = place;
    if (place.x > 0.0) { value = dFdx(value); }
    if (place.y > 0.0) { value = texture(image, value).xy; }
    color = value;
}

#version 450
// FLAGS: --to msl
// A global with the name of one of Metal's types would be ambiguous.
layout(constant_id = 0) const float level = 1.0;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float bias(float t) { return t * t; }
void main() { color = texture(image, uv, bias(uv.x)) + textureLod(image, uv, level); }

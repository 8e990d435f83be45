#version 450
// FLAGS: --to hlsl
layout(constant_id = 0) const int CHANNEL = 2;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main() { color = textureGather(image, gl_FragCoord.xy, CHANNEL); }

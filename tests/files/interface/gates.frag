#version 330
layout(location = 0) in vec4 color;
layout(binding = 0) uniform sampler2D images[2];
layout(location = 0 + 1) out vec4 result;
uniform Light { float power; } lights[2];
flat in int which;
void main() {
    result = texture(images[which], vec2(0)) * lights[which].power * gl_SampleID;
}

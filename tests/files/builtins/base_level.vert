#version 450
// SHOW: OpImage
// FLAGS: --target-env=opengl
layout(binding = 0) uniform sampler2D heights;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform sampler2DRect rectangle;
layout(location = 0) in vec4 p;

void main() {
    gl_Position = texture(heights, p.xy) + textureOffset(heights, p.xy, ivec2(1)) + textureProj(shadow, p);
    gl_Position += texture(rectangle, p.xy) + texelFetchOffset(rectangle, ivec2(p), ivec2(1));
}

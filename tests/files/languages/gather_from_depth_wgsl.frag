#version 450
// FLAGS: --to wgsl
// The other components of a depth texture are 0, 0 and 1.
layout(binding = 0) uniform texture2D depths;
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform samplerShadow comparing;
layout(location = 0) out vec4 color;
void main() {
    color = textureGather(sampler2DShadow(depths, comparing), gl_FragCoord.xy, 0.5);
    color += textureGather(sampler2D(depths, plain), gl_FragCoord.xy, 1);
    color += textureGather(sampler2D(depths, plain), gl_FragCoord.xy, 3);
}

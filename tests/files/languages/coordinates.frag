#version 450
// FLAGS: --to wgsl
// The position, the layer, the divisor and the reference are taken straight from where they come from.
layout(binding = 0) uniform sampler2DArrayShadow layers;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(location = 0) in vec4 uv;
layout(location = 0) out vec4 color;
void main() {
    color.x = texture(layers, uv.wzyx);
    color.y = texture(layers, vec4(uv.xy, 1.0, uv.z));
    color.z = textureProj(shadow, uv * 3.0);
    color.w = texture(shadow, vec3(uv.x, uv.yw * 2.0));
}

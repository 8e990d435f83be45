#version 450
// FLAGS: --to wgsl
layout(constant_id = 1) const int TAPS = 3;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int layer;
layout(location = 0) out vec4 color;
layout(set = 1, binding = 2) uniform sampler2D picture;
layout(binding = 1) uniform sampler2DArrayShadow shadows;
layout(binding = 0) uniform Blur {
    vec3 tint;
    float target;
    float weights[4];
    mat2 turn;
} blur;
layout(push_constant) uniform Pushed { vec2 reach; };

void add(inout vec4 sum, sampler2D from, int index) {
    sum += texture(from, uv + blur.turn * reach * float(index)) * blur.weights[index % 4];
}

void main() {
    vec4 vertex = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        add(vertex, picture, i);
    }
    float lit = layer < 0 ? 1.0 : texture(shadows, vec4(uv, layer, gl_FragCoord.z));
    color = vertex * lit;
    color.rgb *= blur.tint;
}

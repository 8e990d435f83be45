// FLAGS: --passes=promote-variables --to essl100 --api gl -o -
#version 100
precision mediump float;
uniform float weights[4];
varying vec2 uv;
void main() {
    float scale = uv.x * uv.y;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        float weight = weights[i] * scale;
        sum += weight * weight;
    }
    float level = 0.0;
    if (sum > 1.0) {
        level = sum;
    }
    gl_FragColor = vec4(sum, scale, level, 1.0);
}

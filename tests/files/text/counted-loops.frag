#version 100
// FLAGS: --api webgl1 --to essl100
precision mediump float;
uniform vec4 weights[8];

vec4 first() {
    for (int i = 2; i < 8; i += 2) {
        return weights[i];
    }
    return vec4(0.0);
}

void main() {
    vec4 sums[4];
    for (int i = 0; i < 3; ++i) {
        for (float x = 1.0; x >= 0.0; x -= 0.25) {
            if (x == weights[i].x) continue;
            sums[i + 1] += x * weights[2 * i + 1];
        }
        sums[i + 1].xy++;
        gl_FragColor = sums[i + 1].yxzw--;
    }
    gl_FragColor += first();
}

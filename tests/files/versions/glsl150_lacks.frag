#version 150
// FLAGS: --api gl
uniform sampler2D layers[2];
uniform int which;
uniform layout(std140) Late { float value; };
float image2D;
float image2DShadow;
float row_major;

highp struct Plain {
    float value;
};

void take(float a, int b) {}
void take(int a, float b) {}
void take(float a, float b, float c) {}
void take(float a, float b, int c) {}

vec4 pick(sampler2D choices[2]) {
    return texture(choices[which], vec2(0));
}

void main() {
    uniform struct Local { float value; };
    uint unsigned_value = which;
    take(1, 2, 3);
    vec4 texel = texture(layers[which], vec2(0));
    float unsized[];
    int size = unsized.length();
}

#version 100
// FLAGS: --api gl
uniform float dmat2, image2D, sampler2DArray;

float sin(float x, float y) {
    float x = y;
    return sin(x);
}

void fill(out float values[2]) {
    values[0] = dmat2;
    values[1] = image2D;
}

void main() {
    float[2] values;
    fill(values);
    gl_Position = vec4(mat2(mat3(sin(values[0], sampler2DArray))));
}

#version 330
// FLAGS: --api gl --to essl320
uniform float scale = 2.0;

void main() {
    gl_Position = vec4(scale);
}

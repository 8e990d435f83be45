#version 450
// FLAGS: --target-env=opengl -fauto-map-locations -fauto-bind-uniforms
// SHOW: Decorate.*(Location|Binding)
uniform mat4 matrices[2];
uniform sampler2D images[3];
uniform Tint { vec4 tint; };
uniform float scale;
out vec4 color;
void main() {
    color = matrices[1] * texture(images[0], vec2(scale)) * tint;
}

#version 450
// VERB: reflect
// FLAGS: --link location_components.vert.glsl
layout(location = 1) in vec2 near;
in vec2 far;
out vec4 color;
void main() {
    color = vec4(near, far);
}

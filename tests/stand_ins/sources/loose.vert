#version 450
layout(location = 0) in vec4 position;
uniform mat4 transform;
uniform float spread;
void main() {
    gl_Position = transform * position + float(gl_InstanceID) * spread;
}

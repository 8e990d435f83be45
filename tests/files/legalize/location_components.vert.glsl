#version 450
layout(location = 1, component = 0) out vec2 near;
layout(location = 1, component = 2) out vec2 far;
void main() {
    near = vec2(0.0);
    far = vec2(1.0);
}

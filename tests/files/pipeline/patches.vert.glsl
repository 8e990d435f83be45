#version 450
layout(location = 0) out vec3 normal;
layout(location = 1) out float weights[2];

void main() {
    normal = vec3(1.0);
    weights[0] = 1.0;
}

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float scale; layout(offset = 4) vec3 position; };
void main() {
    position *= scale;
}

#version 450
// SHOW: Coherent|Volatile
layout(binding = 0) buffer Data { volatile int moving; int still; };
layout(binding = 1, r32i) volatile uniform iimage2D picture;
void main() {
    still = moving + imageLoad(picture, ivec2(0)).x;
}

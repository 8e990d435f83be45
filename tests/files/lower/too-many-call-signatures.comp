#version 450
layout(binding = 0, rgba32f) uniform image2D i0;
layout(binding = 1, rgba16f) uniform image2D i1;
layout(binding = 2, r32f) uniform image2D i2;
layout(binding = 3, rgba8) uniform image2D i3;
layout(binding = 4, rgba8_snorm) uniform image2D i4;
layout(binding = 5, rg32f) uniform image2D i5;
layout(binding = 6, rg16f) uniform image2D i6;

void use(image2D a, image2D b, image2D c) {}

#define THIRD(a, b) use(a, b, i0); use(a, b, i1); use(a, b, i2); use(a, b, i3); \
    use(a, b, i4); use(a, b, i5); use(a, b, i6);
#define SECOND(a) THIRD(a, i0) THIRD(a, i1) THIRD(a, i2) THIRD(a, i3) THIRD(a, i4) THIRD(a, i5) THIRD(a, i6)

void main() {
    SECOND(i0) SECOND(i1) SECOND(i2) SECOND(i3) SECOND(i4) SECOND(i5) SECOND(i6)
}

#version 450
struct Light { vec3 position; float radius; };
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(constant_id = 0) const int count = 1;

void main() {
    Light light;
    vec3();
    vec3(1.0, 2.0);
    vec2(1.0, 2.0, 3.0);
    float(light);
    mat2(mat2(1.0), 1.0);
    Light(vec3(0.0));
    Light(1.0, 2.0);
    float[2](1.0);
    int[](1, 2.0);
    float[][](float[](1.0), float[](1.0, 2.0));
    float[count](1.0);
    image2D(picture);
    sampler3D(picture, filtering);
    sampler2D(picture);
}

#version 450
layout(location = 0) in float given;
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(binding = 2, r32f) uniform coherent image2D shared_image;
layout(binding = 3, r32f) uniform readonly image2D source;
layout(binding = 4, r32f) uniform restrict image2D sole;
layout(binding = 5) writeonly buffer Results { float result; };

void produce(out float value) { value = 1.0; }
void change(inout float value) { value += 1.0; }
void look(sampler2D combined) {}
void touch(image2D target) {}
void peek(readonly coherent image2D target) {}

void main() {
    const float fixed_value = 1.0;
    produce(1.0);
    produce(fixed_value);
    change(given);
    modf(given, given);
    produce(result);
    change(result);
    sin(result);
    look(sampler2D(picture, filtering));
    touch(shared_image);
    touch(source);
    touch(sole);
    peek(source);
}

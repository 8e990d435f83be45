// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
struct Light { vec2 place; float power; };
layout(binding = 0) buffer Data { mat2 a; mat2 b; float c; Light stored; };
void main() {
    mat2 m = a;
    Light light = Light(m[1], c);
    light.power = 2.0;
    c = light.place.y + light.power;
    m[0] = m[0];
    b = m;
    Light loaded = stored;
    c = loaded.power;
}

#version 450
attribute vec3 position;
subroutine vec4 Shade(vec3 normal);
struct Light { vec3 direction; };
flat flat out int repeated;
flat smooth out int torn;
uniform buffer Both { int value; };
highp lowp float confused;
precision float;
float;

void main() {
    float input = 1.0;
    float sample = input;
    half small = sample;
    unsigned int count;
    float3 foreign = float3(1.0);
    Ligth light;
    Ligth other;
    vce4 color;
    goto done;
    uniform Inner { float value; };
    layout(std140) uniform;
}

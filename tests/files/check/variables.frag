#version 450
layout(location = 0) in float arriving = 1.0;
layout(location = 1) in float varying_value;
inout float both;
void empty;
const float unset;
const float late = varying_value;
layout(constant_id = 0) const float scale = 1.0;
const float doubled = scale * 2.0;
float ragged[2][];
float grown[];
void touch() { grown[4] = 1.0; }
float grown[3];

void main() {
    uniform float inside;
    flat int flattened;
    layout(location = 0) float placed;
    sampler2D map;
    int whole = 1.0;
    float single = {1.0};
    vec3 three = {1.0, 2.0};
    float rows[][] = {{1.0}, {1.0, 2.0}};
    whole = int(unset + late + rows[0][0]);
}

#version 450
// SHOW: Decorate.*(Location|Component)
layout(location = 0) out vec3 triples[2];
layout(location = 0, component = 3) out float singles[2];
layout(location = 2) flat out dvec3 wide;
layout(location = 3, component = 2) flat out double rest;
layout(location = 6) out Block { vec4 first; layout(location = 4) mat2 second; };
void main() {}

#version 450
// FLAGS: -fauto-map-locations
in vec4 many[4000];
in vec4 more[100];
void main() {}

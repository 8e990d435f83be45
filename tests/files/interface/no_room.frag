#version 450
// FLAGS: -fauto-map-locations
in vec4 many[65500];
in vec4 more[100];
void main() {}

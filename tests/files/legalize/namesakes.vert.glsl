#version 450
uniform texture2D heights;
uniform sampler nearest;
void main() {}

// VERB: reflect
// FLAGS: agreeing.vert.glsl --set LAYER=5
#version 450
layout(constant_id = 1) const int LAYERS = 3;
void main() {}

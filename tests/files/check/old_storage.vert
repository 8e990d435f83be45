#version 330
// FLAGS: -fauto-map-locations
// SHOW: OpVariable
attribute vec4 position;
varying vec4 color;
void main() { color = position; }

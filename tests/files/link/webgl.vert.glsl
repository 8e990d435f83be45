attribute vec4 position;
uniform int steps;
uniform sampler2D heights[2];
void main() { gl_Position = position + texture2D(heights[1], vec2(steps)); }

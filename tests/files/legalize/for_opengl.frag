#version 430
// FLAGS: --api gl --target-env=opengl
// SHOW: OpDecorate|OpExecutionMode
uniform vec4 tints[2] = vec4[](vec4(1), vec4(2));
uniform sampler2D maps[2];
uniform sampler2DRect last;
uniform Block { vec4 member; };
in vec2 place;
out vec4 color;
void main() { color = tints[1] + texture(maps[1], place) + member; }

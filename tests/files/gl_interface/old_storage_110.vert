#version 110
// VERB: check
// FLAGS: --api gl
attribute vec4 position;
attribute mat3 basis;
varying vec2 coordinates[2];
attribute int count;
attribute vec4 several[2];
varying ivec2 pair;
varying bool flag;
struct Light { float power; };
varying Light light;
in vec4 modern_input;
out vec4 modern_output;
uniform float scale = 1.0;
uniform Block { vec4 member; };

#version 450
// FLAGS: --to glsl430
#include "resources.glsl"

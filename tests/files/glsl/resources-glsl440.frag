#version 450
// FLAGS: --to glsl440
#include "resources.glsl"

#version 450
// FLAGS: --to glsl420
#include "resources.glsl"

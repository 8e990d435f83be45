#version 450
// FLAGS: --to glsl450
#include "resources.glsl"

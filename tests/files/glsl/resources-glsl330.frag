#version 450
// FLAGS: --to glsl330
#include "resources.glsl"

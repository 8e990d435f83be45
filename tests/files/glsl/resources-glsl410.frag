#version 450
// FLAGS: --to glsl410
#include "resources.glsl"

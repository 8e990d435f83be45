#version 450
// FLAGS: --to glsl460
#include "resources.glsl"

#version 450
// FLAGS: --to glsl400
#include "resources.glsl"

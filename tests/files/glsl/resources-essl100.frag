#version 450
// FLAGS: --to essl100
#include "resources.glsl"

#version 450
// FLAGS: --to essl310
#include "resources.glsl"

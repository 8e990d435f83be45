#version 450
// FLAGS: --to essl300
#include "resources.glsl"

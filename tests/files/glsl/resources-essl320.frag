#version 450
// FLAGS: --to essl320
#include "resources.glsl"

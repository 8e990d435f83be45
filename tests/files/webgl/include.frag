// VERB: check
// FLAGS: --api webgl1
#include "other.glsl"

#version 110
// VERB: check
// FLAGS: --api webgl2

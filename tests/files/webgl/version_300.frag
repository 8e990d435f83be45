#version 300 es
// VERB: check
// FLAGS: --api webgl1

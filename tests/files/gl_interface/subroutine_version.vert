#version 330
// VERB: check
// FLAGS: --api gl
subroutine void Step();

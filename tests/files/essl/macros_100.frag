#version 100
// VERB: check
// FLAGS: --api gl
int macros[GL_ES * GL_FRAGMENT_PRECISION_HIGH * GL_OES_standard_derivatives];
int version[__VERSION__ == 100 ? 1 : -1];

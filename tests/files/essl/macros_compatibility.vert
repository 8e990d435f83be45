#version 330 compatibility
// VERB: check
// FLAGS: --api gl
float macros[GL_compatibility_profile * GL_core_profile * GL_FRAGMENT_PRECISION_HIGH];

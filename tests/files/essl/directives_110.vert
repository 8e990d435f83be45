// VERB: check
// FLAGS: --api gl
#if __VERSION__ != 110 || defined(GL_ES) || defined(GL_core_profile) || defined(GL_compatibility_profile)
#error these are not the macros of GLSL 1.10
#endif
#if defined(VULKAN) || defined(GL_SPIRV) || defined(GL_VERTEX_SHADER) || defined(GL_EXT_ray_query)
#error these are the macros of a shader for SPIR-V
#endif
#define CONTINUED 1 + \
    2
#define QUOTED(word) #word
float value;
#extension GL_ARB_texture_rectangle : enable
#line 1 "elsewhere.glsl"

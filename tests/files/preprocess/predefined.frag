#version 450
// FLAGS: -E -DPLAIN=1 -DGONE=1 -UGONE -DTWICE=1 -DTWICE=2 -DSQUARE(x)=x*x
#define HERE __LINE__
defined: __VERSION__ __LINE__ HERE __FILE__ VULKAN GL_core_profile GL_FRAGMENT_PRECISION_HIGH GL_FRAGMENT_SHADER
extensions: GL_GOOGLE_include_directive GL_ARB_shading_language_420pack
undefined: GL_ES GL_SPIRV GL_VERTEX_SHADER GL_EXT_no_such_extension
options: PLAIN GONE TWICE SQUARE(3)
#undef VULKAN
VULKAN
#line 100
__LINE__
#line HERE + 100 7
__LINE__ __FILE__
#line 5 "other.glsl"
__LINE__

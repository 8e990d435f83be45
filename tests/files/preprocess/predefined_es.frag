#version 310 es
// FLAGS: -E --target-env=opengl
defined: __VERSION__ GL_ES GL_SPIRV GL_FRAGMENT_PRECISION_HIGH
undefined: VULKAN GL_core_profile GL_FRAGMENT_SHADER GL_ARB_shading_language_420pack

#version 310 es
// FLAGS: -E
#undef __LINE__
#define JOIN(a, b) a ## b
#define HAS_A defined(A)
#if A
#elif HAS_A
#elif defined(A) && A
#endif
#extension GL_ARB_shading_language_420pack : enable

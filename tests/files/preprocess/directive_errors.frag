#version 450
// FLAGS: -E -Wall
#version 450
#defien A
# 1
#error it's   "broken" /* not this */ here
#define
#define 1
#define GL_MINE
#undef GL_core_profile
#define defined
#define MY__NAME
#define A(x, x)
#define B(x y)
#define C(x,)
#define D ## a
#define E(x) x ##
#define F 1 + 2
#define F 1+2
#undef F G
#else
#if 1
#else junk
#elif 1
#endif junk
#ifdef
#endif
#line -1
#line 1 2 3
#extension GL_EXT_no_such_extension
#extension GL_EXT_no_such_extension : on
#extension all : enable
#extension GL_EXT_no_such_extension : enable
#extension GL_EXT_no_such_extension : require

#version 330
// FLAGS: -E --api gl
#line 10 2
second
#line 20 0
first

#version 450
// FLAGS: -E
#define PAIR(a, b) a b
#define NONE() 0
#define JOIN(a, b) a ## b
PAIR(1) PAIR(1, 2, 3) NONE(1) JOIN(a, +)
#if PAIR(1,
#endif
a # b

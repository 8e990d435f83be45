#version 450
// FLAGS: -E
#if
#elif 1 +
#elif (1
#elif 1 2
#elif 1.0
#elif 09
#elif 99999999999999999999
#elif 1 ? 2 : 3
#elif 1 / (1 - 1)
#elif 1 << 64
#elif defined
#elif defined(A
#elif 'a'
#endif

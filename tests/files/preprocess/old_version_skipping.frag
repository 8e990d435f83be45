#version 330
// FLAGS: -E
#if 0
// This line is not continued: \
#else
kept
#endif
#if 0 // Nor is this: \
#endif
also_kept

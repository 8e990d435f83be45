#endif
#if 1

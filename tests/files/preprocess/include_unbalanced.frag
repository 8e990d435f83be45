#version 450
#if 1
#include "include/unbalanced.h"
#endif

#version 450
#include "include/binary.h"

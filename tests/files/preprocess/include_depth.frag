#version 450
#include "include/itself.h"

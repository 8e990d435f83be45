#version 450
#include <nowhere.h>
#error not reached

#version 450
#include "outer.h"
#error in the main file
void main() {}

#version 450
#include nowhere.h

#version 450
void mian() {}

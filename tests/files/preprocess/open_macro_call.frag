#version 450
#define F(x) x
void main() { F((1); }

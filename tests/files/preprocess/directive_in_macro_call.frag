#version 450
#define F(x) x
const int a = F(
#if 1
1
#endif
);

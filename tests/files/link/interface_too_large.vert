// VERB: reflect
// FLAGS: --api gl --to glsl450
#version 330
struct A { float a, b, c, d, e, f, g, h; };
struct B { A a, b, c, d, e, f, g, h; };
struct C { B a, b, c, d, e, f, g, h; };
struct D { C a, b, c, d, e, f, g, h; };
struct E { D a, b, c, d, e, f, g, h; };
struct F { E a, b, c, d, e, f, g, h; };
uniform F tree;
void main() {}

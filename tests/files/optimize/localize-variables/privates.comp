// FLAGS: --passes=localize-variables --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int only_in_main = 4;
int in_both;
void helper() { in_both++; }
void main() { only_in_main += a; in_both = only_in_main; helper(); }

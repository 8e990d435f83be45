#version 450
#extension GL_EXT_spirv_intrinsics : require
#define TEXT(words) #words
#define EXPANDED(words) TEXT(words)
#define EIGHT(x) x x x x x x x x
spirv_execution_mode(extensions = [EXPANDED(EIGHT(EIGHT(EIGHT(name))))], 7);
// REPEAT 1025: spirv_type(id = 30, {i}) variable{i};\n
void main() {}

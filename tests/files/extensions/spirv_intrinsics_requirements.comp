#version 450
#extension GL_EXT_spirv_intrinsics : require
// REPEAT 1025: spirv_decorate(capabilities = [{i}], 0) float variable{i};\n
void main() {}

// FLAGS: --target-env=vulkan1.3
// SHOW: OpTypeFloat|OpTypeCooperative
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_spirv_intrinsics : require
#define Half spirv_type(capabilities = [9], id = 22, 16)
layout(local_size_x = 32) in;
Half scalar;
coopmat<Half, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> matrix;
void main() {}

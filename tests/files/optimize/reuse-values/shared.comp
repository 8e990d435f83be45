#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir --target-env vulkan1.2
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
shared int s, t;
int r;
void forwarded() { s = 1; t = 2; r = s; }
void barrier_reloads() { s = 1; barrier(); r = s; }
void atomic_reloads() { s = 1; atomicAdd(s, 1); r = s; }
void subgroup_reloads() { s = 1; r = subgroupAdd(1); r = s; }
void wait_reloads() { r = s; while (s == 0) {} }
void main() { forwarded(); barrier_reloads(); atomic_reloads(); subgroup_reloads(); wait_reloads(); }

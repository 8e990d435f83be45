#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir --target-env vulkan1.3
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float v;
float r;
bool b;
void merged() { r = dFdx(v) + dFdx(v); }
void branch_repeats() { r = subgroupAdd(v) + dFdx(v); if (v > 0.0) { r = subgroupAdd(v) + dFdx(v); } }
void demotion_repeats() { r = subgroupAdd(v); b = gl_HelperInvocation; demote; r = subgroupAdd(v); b = gl_HelperInvocation; }
void main() { merged(); branch_repeats(); demotion_repeats(); }

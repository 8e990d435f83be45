#version 450
// FLAGS: --target-env=vulkan1.3
// SHOW: Volatile
#pragma use_vulkan_memory_model
layout(location = 0) out float result;
void main() { result = float(gl_HelperInvocation); }

#version 450
// FLAGS: --target-env=vulkan1.0
// SHOW: OpExecutionMode|OpDecorate|OpSpec
layout(local_size_x_id = 3, local_size_y = 2) in;
shared uint slots[gl_WorkGroupSize.x * gl_WorkGroupSize.y];

void main() {
    slots[gl_LocalInvocationIndex] = 0u;
}

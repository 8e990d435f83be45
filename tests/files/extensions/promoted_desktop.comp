// FLAGS: --target-env=opengl
// SHOW: OpAtomic|OpImageQuery|OpSelect
#version 420
#extension GL_ARB_compute_shader : require
#extension GL_ARB_enhanced_layouts : require
#extension GL_ARB_shader_atomic_counter_ops : require
#extension GL_ARB_shader_image_size : require
#extension GL_ARB_shader_storage_buffer_object : require
#extension GL_EXT_shader_integer_mix : require
layout(local_size_x = 2 * 4) in;
layout(binding = 0) uniform atomic_uint counter;
layout(binding = 0) uniform writeonly image2D picture;
layout(binding = 0, std430) buffer Results { uint total; };
shared bool is_wide;

void main() {
    atomicAdd(total, mix(atomicCounterMaxARB(counter, 2), uint(imageSize(picture).x), is_wide));
}

#version 310 es
// SHOW: OpCapability
#extension GL_OES_geometry_shader : require
#extension GL_EXT_geometry_point_size : require
#extension GL_EXT_gpu_shader5 : require
#extension GL_OES_texture_buffer : require
#extension GL_OES_shader_image_atomic : require
#extension GL_EXT_shader_non_constant_global_initializers : require
layout(points, invocations = 2) in;
layout(points, max_vertices = 1) out;
layout(location = 0) out Block { precise vec4 color; };
layout(binding = 0) uniform highp samplerBuffer colors[2];
layout(binding = 1, r32i) uniform highp iimage2D counts;
int which = gl_InvocationID;

void main() {
    color = fma(texelFetch(colors[which], imageAtomicAdd(counts, ivec2(0), 1)), color, color);
    gl_PointSize = gl_in[0].gl_PointSize;
    EmitVertex();
}

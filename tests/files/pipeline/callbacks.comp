// VERB: reflect
// FLAGS: --target-env=vulkan1.3
// A function that a cooperative matrix instruction runs is reached, and so is what it calls.
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#define MATRIX coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Source { float source[]; };
layout(binding = 1) buffer Target { float target[]; };
layout(binding = 2) uniform Scale { float scale; };
layout(push_constant) uniform Bias { float bias; };
layout(buffer_reference) buffer Packed { float value; };

float scaled(float value) { return value * scale; }
float decode(const in Packed block, const in uint outer[2], const in uint inner[2]) { return scaled(block.value); }
float combine(const in float left, const in float right) { return left + right + bias; }
float store(const in uint row, const in uint column, const in float value) { return target[row] = value; }

void main() {
    MATRIX matrix = MATRIX(0.0);
    tensorLayoutNV<2> shape = createTensorLayoutNV(2);
    coopMatLoadTensorNV(matrix, source, 0, shape);
    coopMatLoadTensorNV(matrix, source, 0, shape, decode);
    coopMatReduceNV(matrix, matrix, gl_CooperativeMatrixReduceRowNV, combine);
    coopMatPerElementNV(matrix, matrix, store);
}

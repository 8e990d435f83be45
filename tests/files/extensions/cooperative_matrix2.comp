#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_NV_cooperative_matrix2 : require
// SHOW: OpCapability|OpExtension|Cooperative|Tensor|Convert|OpBitcast
layout(local_size_x = 64) in;
layout(constant_id = 0) const int clamp_mode = gl_CooperativeMatrixClampModeConstantNV;
struct Quantized { float16_t scale; uint8_t values[14]; };
layout(buffer_reference, buffer_reference_align = 2) buffer Block { Quantized block; };
layout(binding = 0) readonly buffer Source { Quantized blocks[]; };
layout(binding = 1) writeonly buffer Target { float16_t results[]; };

#define MATRIX(T, R, C, USE) coopmat<T, gl_ScopeWorkgroup, R, C, gl_MatrixUse##USE>

float16_t decode(const in Block source, const in uint block[2], const in uint inside[2]) {
    return source.block.scale * float16_t(source.block.values[inside[1]]);
}
float larger(const in float a, const in float b) { return max(a, b); }
float16_t larger(const in float16_t a, const in float16_t b) { return max(a, b); }
float16_t mask(const in uint row, const in uint column, const in float16_t x, const in float16_t y, const in uint rows) {
    return row < rows ? x : y;
}

void main() {
    tensorLayoutNV<2, clamp_mode> tensor = createTensorLayoutNV(2, clamp_mode);
    tensor = setTensorLayoutBlockSizeNV(tensor, 1, 14);
    tensor = setTensorLayoutStrideNV(setTensorLayoutDimensionNV(tensor, 100, 28), 2, 1);
    tensor = setTensorLayoutClampValueNV(sliceTensorLayoutNV(tensor, -1, 32, 0, 16), 7);
    tensorViewNV<2, false, 1, 0> swapped = createTensorViewNV(2, false, 1, 0);
    tensorViewNV<3, true> view = setTensorViewDimensionsNV(createTensorViewNV(3, true, 0, 1, 2), 2, 16, 16);
    view = setTensorViewClipNV(setTensorViewStrideNV(view, 256, 16, 1), 0, 30, 0, 16);

    MATRIX(float16_t, 32, 16, Accumulator) values, largest;
    MATRIX(float16_t, 16, 8, Accumulator) pooled;
    MATRIX(float16_t, 16, 32, B) transposed;
    coopMatLoadTensorNV(values, blocks, 0, tensor, swapped, decode);
    coopMatReduceNV(largest, values, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatReduceNV(pooled, values, gl_CooperativeMatrixReduce2x2NV, larger);
    coopMatPerElementNV(values, values, mask, largest, 20);
    coopMatTransposeNV(transposed, values);
    coopMatStoreTensorNV(transposed, results, 0, tensor);
    coopMatStoreTensorNV(MATRIX(float16_t, 32, 16, A)(values), results, 8, tensor, view);
    MATRIX(int, 32, 16, B)(MATRIX(uint, 32, 16, Accumulator)(values));
}

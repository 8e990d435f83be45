#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_NV_cooperative_matrix2 : require
layout(constant_id = 0) const int M = 8;
layout(constant_id = 1) const int N = 8;
#define MATRIX(R, C, USE) coopmat<float, gl_ScopeSubgroup, R, C, gl_MatrixUse##USE>
layout(binding = 0) buffer Data { MATRIX(8, 8, A) member; readonly float fixed_values[64]; vec3 triples[64]; float data[]; };
shared MATRIX(8, 8, A) in_shared;
shared float tile[64];
layout(buffer_reference) buffer Block { float value; };
coopmat<bool, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> of_bools;
coopmat<float, gl_ScopeSubgroup, 8, 8> without_use;
coopmat<float, gl_ScopeSubgroup, 8.0, 8, gl_MatrixUseA> float_size;
coopmat<float, gl_ScopeSubgroup, 8, 8, 3> unknown_use;
tensorLayoutNV<6> too_many_dimensions;
tensorViewNV<2, false, 1, 1> no_permutation;

float add(const in float a, const in float b) { return a + b; }
float not_const(float a, float b) { return a + b; }
float decode(const in Block block, const in uint a[2], const in uint b[2]) { return block.value; }
float again(const in uint row, const in uint column, const in float x) {
    MATRIX(8, 8, A) inner;
    coopMatPerElementNV(inner, inner, again);
    return x;
}

void main() {
    MATRIX(8, 8, A) a;
    MATRIX(8, 8, B) b;
    MATRIX(8, 8, Accumulator) c;
    float local[64];
    a = b;
    a + b;
    a + 1.0;
    a * 2;
    a == a;
    ++a;
    MATRIX(8, 16, A)(a);
    MATRIX(8, 8, B)(a);
    MATRIX(8, 8, A)(1.0, 2.0);
    coopMatLoad(1.0, data, 0, 8, 0);
    coopMatLoad(a, local, 0, 8, 0);
    coopMatLoad(a, triples, 0, 8, 0);
    coopMatLoad(a, data, 0, 8);
    coopMatLoad(a, data, 0, 8, int(data[0]));
    coopMatLoad(a, data, 0, 8, 0, 0);
    coopMatStore(a, fixed_values, 0, 8, 0);
    coopMatMulAdd(b, a, c);
    coopMatMulAdd(MATRIX(8, M, A)(0), MATRIX(N, 8, B)(0), c);
    coopMatReduceNV(c, c, 5, add);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduce2x2NV, add);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, not_const);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, 1.0);
    coopMatPerElementNV(c, c, add);
    coopMatPerElementNV(c, c);
    coopMatTransposeNV(a, c);
    coopMatLoadTensorNV(a, tile, 0, createTensorLayoutNV(2), decode);
    coopMatLoadTensorNV(a, data, 0, createTensorLayoutNV(3), decode);
    setTensorLayoutDimensionNV(createTensorLayoutNV(2), 8);
}

#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_cooperative_matrix : require
// SHOW: OpCapability|OpMemoryModel|Cooperative|OpSpecConstant|OpConstantComposite|Convert|OpBitcast|TimesScalar|Negate
layout(local_size_x = 32) in;
layout(constant_id = 0) const int N = 32;
layout(constant_id = 1) const float start = 1.0;
layout(constant_id = 2) const int order = gl_CooperativeMatrixLayoutColumnMajor;
const uint also_n = N;

layout(buffer_reference, buffer_reference_align = 16) buffer Far { uvec4 data[]; };
layout(binding = 0) coherent buffer Near { Far far; float data[]; } near;
shared uint tile[256];

#define SUM(T) coopmat<T, gl_ScopeSubgroup, N, N / 2, gl_MatrixUseAccumulator>
const SUM(float) zero = SUM(float)(0);
const SUM(float) specialized = SUM(float)(start);
struct Pair { SUM(float) matrix; int count; };
const Pair pair = Pair(specialized, 2);
float sized_by_a_member[pair.count];

SUM(float) doubled(SUM(float) value) { return 2.0 * value; }

void main() {
    coopmat<int8_t, gl_ScopeSubgroup, also_n, 16, gl_MatrixUseA> a;
    coopmat<uint8_t, gl_ScopeSubgroup, 16, (N / 2), gl_MatrixUseB> b;
    coopMatLoad(a, near.far.data, 1, 2, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, tile, 0, 4, order);
    SUM(int) product = coopMatMulAdd(a, b, SUM(int)(1), gl_MatrixOperandsSaturatingAccumulation) * 3;
    SUM(int16_t) narrow = SUM(int16_t)(SUM(uint)(product));
    SUM(float) sum = near.data[0] > 0.0 ? doubled(SUM(float)(narrow)) : -zero;
    for (int i = 0; i < sum.length(); ++i) {
        sum[i] += zero[3] + specialized[i];
    }
    sum /= specialized - zero;
    coopMatStore(sum, near.data, 4, N, gl_CooperativeMatrixLayoutRowMajor);
}

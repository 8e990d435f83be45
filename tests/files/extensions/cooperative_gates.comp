#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
void plain() {
    coopmat<float, gl_ScopeSubgroup, 8, (8 > 4 ? 8 : 4), gl_MatrixUseA> matrix;
    int coopmat = 1;
    bool is_less = coopmat < 2;
}
#extension GL_KHR_cooperative_matrix : require
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> sum;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b = coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB>(sum);
    coopMatTransposeNV(b, sum);
    tensorLayoutNV<2> tensor;
}

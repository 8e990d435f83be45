#include <iterator>

#include "base/word_index.h"
#include "front/builtins/builtin_variable_table.h"
#include "front/dialects/promoted.h"
#include "front/dialects/ray_gates.h"

namespace sheen::front {
namespace {

using Limits = ResourceLimits;

constexpr Gate or_images(const Gate& gate) {
    return gate.or_with(Extension::ARB_shader_image_load_store);
}

constexpr RulesSet vulkan = {Rules::Vulkan};
constexpr Gate desktop = since(110, never);
constexpr Gate fixed_function = desktop.removed_in(140, never);
constexpr Gate geometry_limits = promoted::geometry;
constexpr Gate tessellation_limits = promoted::tessellation;
constexpr ConstantGate images = {promoted::images, 130};
constexpr ConstantGate desktop_images = {or_images(since(420, never)), 130};
constexpr Gate counters = promoted::atomic_counters;
constexpr Gate later_stage_counters = since(420, 320).or_with(Extension::ARB_shader_atomic_counters);
constexpr Gate geometry_counters = promoted::or_geometry(later_stage_counters);
constexpr Gate tessellation_counters = promoted::or_tessellation(later_stage_counters);
constexpr ConstantGate geometry_images = {promoted::or_geometry(or_images(since(420, 320))), 130};
constexpr ConstantGate tessellation_images = {promoted::or_tessellation(or_images(since(420, 320))), 130};
constexpr ConstantGate compute_limits = {promoted::compute, 420};
constexpr Gate scopes = with(Extension::KHR_memory_scope_semantics);
constexpr Gate cooperative = with(Extension::KHR_cooperative_matrix);
constexpr Gate cooperative2 = with(Extension::NV_cooperative_matrix2);

constexpr BuiltinConstantRow rows[] = {
    // Scopes and semantics, numbered as in SPIR-V.
    {"gl_ScopeDevice", scopes, {}, 1},
    {"gl_ScopeWorkgroup", scopes, {}, 2},
    {"gl_ScopeSubgroup", scopes, {}, 3},
    {"gl_ScopeInvocation", scopes, {}, 4},
    {"gl_ScopeQueueFamily", scopes, {}, 5},
    {"gl_SemanticsRelaxed", scopes, {}, 0x0},
    {"gl_SemanticsAcquire", scopes, {}, 0x2},
    {"gl_SemanticsRelease", scopes, {}, 0x4},
    {"gl_SemanticsAcquireRelease", scopes, {}, 0x8},
    {"gl_SemanticsMakeAvailable", scopes, {}, 0x2000},
    {"gl_SemanticsMakeVisible", scopes, {}, 0x4000},
    {"gl_SemanticsVolatile", scopes, {}, 0x8000},
    {"gl_StorageSemanticsNone", scopes, {}, 0x0},
    {"gl_StorageSemanticsBuffer", scopes, {}, 0x40},
    {"gl_StorageSemanticsShared", scopes, {}, 0x100},
    {"gl_StorageSemanticsImage", scopes, {}, 0x800},
    {"gl_StorageSemanticsOutput", scopes, {}, 0x1000},
    {"gl_ScopeShaderCallEXT", with(Extension::EXT_ray_tracing), {}, 6},

    // Ray tracing and ray queries.
    {"gl_RayFlagsNoneEXT", either_ray_gate, {}, 0, ScalarKind::Uint32},
    {"gl_RayFlagsOpaqueEXT", either_ray_gate, {}, 1, ScalarKind::Uint32},
    {"gl_RayFlagsNoOpaqueEXT", either_ray_gate, {}, 2, ScalarKind::Uint32},
    {"gl_RayFlagsTerminateOnFirstHitEXT", either_ray_gate, {}, 4, ScalarKind::Uint32},
    {"gl_RayFlagsSkipClosestHitShaderEXT", either_ray_gate, {}, 8, ScalarKind::Uint32},
    {"gl_RayFlagsCullBackFacingTrianglesEXT", either_ray_gate, {}, 16, ScalarKind::Uint32},
    {"gl_RayFlagsCullFrontFacingTrianglesEXT", either_ray_gate, {}, 32, ScalarKind::Uint32},
    {"gl_RayFlagsCullOpaqueEXT", either_ray_gate, {}, 64, ScalarKind::Uint32},
    {"gl_RayFlagsCullNoOpaqueEXT", either_ray_gate, {}, 128, ScalarKind::Uint32},
    {"gl_RayFlagsSkipTrianglesEXT", primitive_culling_gate, {}, 256, ScalarKind::Uint32},
    {"gl_RayFlagsSkipAABBEXT", primitive_culling_gate, {}, 512, ScalarKind::Uint32},
    {"gl_HitKindFrontFacingTriangleEXT", ray_tracing_gate, {}, 0xFE, ScalarKind::Uint32},
    {"gl_HitKindBackFacingTriangleEXT", ray_tracing_gate, {}, 0xFF, ScalarKind::Uint32},
    {"gl_RayQueryCommittedIntersectionNoneEXT", ray_query_gate, {}, 0, ScalarKind::Uint32},
    {"gl_RayQueryCommittedIntersectionTriangleEXT", ray_query_gate, {}, 1, ScalarKind::Uint32},
    {"gl_RayQueryCommittedIntersectionGeneratedEXT", ray_query_gate, {}, 2, ScalarKind::Uint32},
    {"gl_RayQueryCandidateIntersectionTriangleEXT", ray_query_gate, {}, 0, ScalarKind::Uint32},
    {"gl_RayQueryCandidateIntersectionAABBEXT", ray_query_gate, {}, 1, ScalarKind::Uint32},

    // Cooperative matrices.
    {"gl_MatrixUseA", cooperative, {}, 0},
    {"gl_MatrixUseB", cooperative, {}, 1},
    {"gl_MatrixUseAccumulator", cooperative, {}, 2},
    {"gl_MatrixOperandsSaturatingAccumulation", cooperative, {}, 0x10},
    {"gl_CooperativeMatrixLayoutRowMajor", cooperative, {}, 0},
    {"gl_CooperativeMatrixLayoutColumnMajor", cooperative, {}, 1},
    {"gl_CooperativeMatrixClampModeUndefinedNV", cooperative2, {}, 0},
    {"gl_CooperativeMatrixClampModeConstantNV", cooperative2, {}, 1},
    {"gl_CooperativeMatrixClampModeClampToEdgeNV", cooperative2, {}, 2},
    {"gl_CooperativeMatrixClampModeRepeatNV", cooperative2, {}, 3},
    {"gl_CooperativeMatrixClampModeMirrorRepeatNV", cooperative2, {}, 4},
    {"gl_CooperativeMatrixReduceRowNV", cooperative2, {}, 1},
    {"gl_CooperativeMatrixReduceColumnNV", cooperative2, {}, 2},
    {"gl_CooperativeMatrixReduceRowAndColumnNV", cooperative2, {}, 3},
    {"gl_CooperativeMatrixReduce2x2NV", cooperative2, {}, 4},

    // Shading rates.
    {"gl_ShadingRateFlag2VerticalPixelsEXT", with(Extension::EXT_fragment_shading_rate), {}, 1},
    {"gl_ShadingRateFlag4VerticalPixelsEXT", with(Extension::EXT_fragment_shading_rate), {}, 2},
    {"gl_ShadingRateFlag2HorizontalPixelsEXT", with(Extension::EXT_fragment_shading_rate), {}, 4},
    {"gl_ShadingRateFlag4HorizontalPixelsEXT", with(Extension::EXT_fragment_shading_rate), {}, 8},

    // Limits.
    {"gl_MaxVertexAttribs", always, {&Limits::max_vertex_attribs}},
    {"gl_MaxVertexTextureImageUnits", always, {&Limits::max_vertex_texture_image_units}},
    {"gl_MaxCombinedTextureImageUnits", always, {&Limits::max_combined_texture_image_units}},
    {"gl_MaxTextureImageUnits", always, {&Limits::max_texture_image_units}},
    {"gl_MaxDrawBuffers", always, {&Limits::max_draw_buffers}},
    {"gl_MaxDualSourceDrawBuffersEXT",
     with(Extension::EXT_blend_func_extended),
     {&Limits::max_dual_source_draw_buffers_ext}},
    {"gl_MaxVertexUniformComponents", desktop, {&Limits::max_vertex_uniform_components}},
    {"gl_MaxFragmentUniformComponents", desktop, {&Limits::max_fragment_uniform_components}},
    {"gl_MaxVaryingFloats", {desktop.removed_in(420, never), 110}, {&Limits::max_varying_floats}},
    {"gl_MaxVaryingComponents", since(130, never), {&Limits::max_varying_components}},
    {"gl_MaxClipDistances", clip_distances, {&Limits::max_clip_distances}},
    {"gl_MinProgramTexelOffset", since(130, 300), {&Limits::min_program_texel_offset}},
    {"gl_MaxProgramTexelOffset", since(130, 300), {&Limits::max_program_texel_offset}},
    {"gl_MaxVertexUniformVectors", since(410, 100), {&Limits::max_vertex_uniform_vectors}},
    {"gl_MaxFragmentUniformVectors", since(410, 100), {&Limits::max_fragment_uniform_vectors}},
    {"gl_MaxVaryingVectors", since(410, 100).removed_in(never, 300), {&Limits::max_varying_vectors}},
    {"gl_MaxVertexOutputVectors", since(never, 300), {&Limits::max_vertex_output_vectors}},
    {"gl_MaxFragmentInputVectors", since(never, 300), {&Limits::max_fragment_input_vectors}},
    {"gl_MaxVertexOutputComponents", since(150, never), {&Limits::max_vertex_output_components}},
    {"gl_MaxFragmentInputComponents", since(150, never), {&Limits::max_fragment_input_components}},
    {"gl_MaxGeometryVaryingComponents", since(150, never), {&Limits::max_geometry_varying_components}},
    {"gl_MaxGeometryInputComponents", geometry_limits, {&Limits::max_geometry_input_components}},
    {"gl_MaxGeometryOutputComponents", geometry_limits, {&Limits::max_geometry_output_components}},
    {"gl_MaxGeometryTextureImageUnits", geometry_limits, {&Limits::max_geometry_texture_image_units}},
    {"gl_MaxGeometryOutputVertices", geometry_limits, {&Limits::max_geometry_output_vertices}},
    {"gl_MaxGeometryTotalOutputComponents", geometry_limits, {&Limits::max_geometry_total_output_components}},
    {"gl_MaxGeometryUniformComponents", geometry_limits, {&Limits::max_geometry_uniform_components}},
    {"gl_MaxTessControlInputComponents", tessellation_limits, {&Limits::max_tess_control_input_components}},
    {"gl_MaxTessControlOutputComponents", tessellation_limits, {&Limits::max_tess_control_output_components}},
    {"gl_MaxTessControlTextureImageUnits", tessellation_limits, {&Limits::max_tess_control_texture_image_units}},
    {"gl_MaxTessControlUniformComponents", tessellation_limits, {&Limits::max_tess_control_uniform_components}},
    {"gl_MaxTessControlTotalOutputComponents",
     tessellation_limits,
     {&Limits::max_tess_control_total_output_components}},
    {"gl_MaxTessEvaluationInputComponents", tessellation_limits, {&Limits::max_tess_evaluation_input_components}},
    {"gl_MaxTessEvaluationOutputComponents", tessellation_limits, {&Limits::max_tess_evaluation_output_components}},
    {"gl_MaxTessEvaluationTextureImageUnits", tessellation_limits, {&Limits::max_tess_evaluation_texture_image_units}},
    {"gl_MaxTessEvaluationUniformComponents", tessellation_limits, {&Limits::max_tess_evaluation_uniform_components}},
    {"gl_MaxTessPatchComponents", tessellation_limits, {&Limits::max_tess_patch_components}},
    {"gl_MaxPatchVertices", tessellation_limits, {&Limits::max_patch_vertices}},
    {"gl_MaxTessGenLevel", tessellation_limits, {&Limits::max_tess_gen_level}},
    {"gl_MaxViewports",
     since(410, never).or_with(Extension::ARB_viewport_array).or_with(Extension::OES_viewport_array),
     {&Limits::max_viewports}},

    {"gl_MaxImageUnits", images, {&Limits::max_image_units}},
    {"gl_MaxVertexImageUniforms", images, {&Limits::max_vertex_image_uniforms}},
    {"gl_MaxFragmentImageUniforms", images, {&Limits::max_fragment_image_uniforms}},
    {"gl_MaxCombinedImageUniforms", images, {&Limits::max_combined_image_uniforms}},
    {"gl_MaxVertexAtomicCounters", counters, {&Limits::max_vertex_atomic_counters}},
    {"gl_MaxFragmentAtomicCounters", counters, {&Limits::max_fragment_atomic_counters}},
    {"gl_MaxCombinedAtomicCounters", counters, {&Limits::max_combined_atomic_counters}},
    {"gl_MaxAtomicCounterBindings", counters, {&Limits::max_atomic_counter_bindings}},
    {"gl_MaxVertexAtomicCounterBuffers", counters, {&Limits::max_vertex_atomic_counter_buffers}},
    {"gl_MaxFragmentAtomicCounterBuffers", counters, {&Limits::max_fragment_atomic_counter_buffers}},
    {"gl_MaxCombinedAtomicCounterBuffers", counters, {&Limits::max_combined_atomic_counter_buffers}},
    {"gl_MaxAtomicCounterBufferSize", counters, {&Limits::max_atomic_counter_buffer_size}},
    {"gl_MaxCombinedImageUnitsAndFragmentOutputs",
     desktop_images,
     {&Limits::max_combined_image_units_and_fragment_outputs}},
    {"gl_MaxImageSamples", desktop_images, {&Limits::max_image_samples}},
    {"gl_MaxTessControlImageUniforms", tessellation_images, {&Limits::max_tess_control_image_uniforms}},
    {"gl_MaxTessEvaluationImageUniforms", tessellation_images, {&Limits::max_tess_evaluation_image_uniforms}},
    {"gl_MaxGeometryImageUniforms", geometry_images, {&Limits::max_geometry_image_uniforms}},
    {"gl_MaxTessControlAtomicCounters", tessellation_counters, {&Limits::max_tess_control_atomic_counters}},
    {"gl_MaxTessEvaluationAtomicCounters", tessellation_counters, {&Limits::max_tess_evaluation_atomic_counters}},
    {"gl_MaxGeometryAtomicCounters", geometry_counters, {&Limits::max_geometry_atomic_counters}},
    {"gl_MaxTessControlAtomicCounterBuffers",
     tessellation_counters,
     {&Limits::max_tess_control_atomic_counter_buffers}},
    {"gl_MaxTessEvaluationAtomicCounterBuffers",
     tessellation_counters,
     {&Limits::max_tess_evaluation_atomic_counter_buffers}},
    {"gl_MaxGeometryAtomicCounterBuffers", geometry_counters, {&Limits::max_geometry_atomic_counter_buffers}},
    {"gl_MaxCombinedShaderOutputResources", compute_limits, {&Limits::max_combined_shader_output_resources}},
    {"gl_MaxComputeUniformComponents", compute_limits, {&Limits::max_compute_uniform_components}},
    {"gl_MaxComputeTextureImageUnits", compute_limits, {&Limits::max_compute_texture_image_units}},
    {"gl_MaxComputeImageUniforms", compute_limits, {&Limits::max_compute_image_uniforms}},
    {"gl_MaxComputeAtomicCounters", compute_limits, {&Limits::max_compute_atomic_counters}},
    {"gl_MaxComputeAtomicCounterBuffers", compute_limits, {&Limits::max_compute_atomic_counter_buffers}},
    {"gl_MaxComputeWorkGroupCount",
     compute_limits,
     {&Limits::max_compute_work_group_count_x, &Limits::max_compute_work_group_count_y,
      &Limits::max_compute_work_group_count_z}},
    {"gl_MaxComputeWorkGroupSize",
     compute_limits,
     {&Limits::max_compute_work_group_size_x, &Limits::max_compute_work_group_size_y,
      &Limits::max_compute_work_group_size_z}},
    {"gl_MaxTransformFeedbackBuffers", promoted::enhanced_layouts, {&Limits::max_transform_feedback_buffers}},
    {"gl_MaxTransformFeedbackInterleavedComponents",
     promoted::enhanced_layouts,
     {&Limits::max_transform_feedback_interleaved_components}},
    {"gl_MaxCullDistances", cull_distances, {&Limits::max_cull_distances}},
    {"gl_MaxCombinedClipAndCullDistances", cull_distances, {&Limits::max_combined_clip_and_cull_distances}},
    {"gl_MaxSamples", {since(450, 320).or_with(Extension::OES_sample_variables), 400}, {&Limits::max_samples}},
    {"gl_MaxInputAttachments", always.under(vulkan), {&Limits::max_input_attachments}},
    {"gl_MaxLights", fixed_function, {&Limits::max_lights}},
    {"gl_MaxClipPlanes", fixed_function, {&Limits::max_clip_planes}},
    {"gl_MaxTextureUnits", fixed_function, {&Limits::max_texture_units}},
    {"gl_MaxTextureCoords", fixed_function, {&Limits::max_texture_coords}},
};

constexpr WordIndex<std::size(rows)> row_index(rows);

}  // namespace

std::span<const BuiltinConstantRow> builtin_constant_rows() {
    return rows;
}

const BuiltinConstantRow* find_builtin_constant_row(std::string_view name, uint32_t hash) {
    return row_index.find(rows, name, hash);
}

}  // namespace sheen::front

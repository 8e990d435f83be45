#include "front/builtins/builtin_variable_table.h"

#include <iterator>

#include "base/word_index.h"
#include "front/dialects/promoted.h"
#include "front/dialects/ray_gates.h"

namespace sheen::front {
namespace {

using Form = BuiltinForm;
using Length = BuiltinLength;
using Is = BuiltinVariable;
using Stage = ShaderStage;

constexpr BuiltinType bool1 = {.scalar = ScalarKind::Bool, .es_precision = Precision::None};
constexpr BuiltinType int1 = {ScalarKind::Int32};
constexpr BuiltinType ivec2 = {ScalarKind::Int32, 2};
constexpr BuiltinType uint1 = {ScalarKind::Uint32};
constexpr BuiltinType uvec2 = {ScalarKind::Uint32, 2};
constexpr BuiltinType uvec3 = {ScalarKind::Uint32, 3};
constexpr BuiltinType uvec4 = {ScalarKind::Uint32, 4};
constexpr BuiltinType long_mask = {.scalar = ScalarKind::Uint64, .es_precision = Precision::None};
constexpr BuiltinType float1 = {ScalarKind::Float32};
constexpr BuiltinType vec2 = {ScalarKind::Float32, 2};
constexpr BuiltinType vec3 = {ScalarKind::Float32, 3};
constexpr BuiltinType vec4 = {ScalarKind::Float32, 4};
constexpr BuiltinType point_size = {.is_medium_in_essl100 = true};
constexpr BuiltinType window_position = {.rows = 4, .is_medium_in_essl100 = true};
constexpr BuiltinType mat4x3 = {.rows = 3, .columns = 4};

constexpr BuiltinType with_precision(BuiltinType type, Precision precision) {
    type.es_precision = precision;
    return type;
}

constexpr BuiltinType distances = array(float1, Length::Implicit);
constexpr BuiltinType sample_mask = array(int1, Length::SampleWords);
constexpr BuiltinType medium_uint = with_precision(uint1, Precision::Medium);
constexpr BuiltinType medium_vec2 = with_precision(vec2, Precision::Medium);
constexpr BuiltinType medium_vec4 = with_precision(vec4, Precision::Medium);

constexpr StageSet vertex = {Stage::Vertex};
constexpr StageSet control = {Stage::TessellationControl};
constexpr StageSet evaluation = {Stage::TessellationEvaluation};
constexpr StageSet geometry = {Stage::Geometry};
constexpr StageSet fragment = {Stage::Fragment};
constexpr StageSet mesh = {Stage::Mesh};

constexpr RulesSet vulkan = {Rules::Vulkan};

constexpr Gate desktop = since(110, never);
constexpr Gate subgroups = with(Extension::KHR_shader_subgroup_basic);
constexpr Gate subgroups_of_workgroup = subgroups.in(workgroup_stages);
constexpr Gate ballots = with(Extension::KHR_shader_subgroup_ballot);
constexpr Gate long_ballots = with(Extension::ARB_shader_ballot);
constexpr Gate draw_bases = since(460, never).or_with(Extension::ANGLE_base_vertex_base_instance).in(vertex);
constexpr Gate draw_index = since(460, never).or_with(Extension::ANGLE_multi_draw);
constexpr Gate arb_draw_parameters = with(Extension::ARB_shader_draw_parameters).in(vertex);
constexpr Gate early_layers = with(Extension::ARB_shader_viewport_layer_array).in(vertex | evaluation);
constexpr Gate viewport_output =
    since(410, never).or_with(Extension::ARB_viewport_array).or_with(Extension::OES_viewport_array).in(geometry);
constexpr Gate viewport_input = since(430, never)
                                    .or_with(Extension::ARB_fragment_layer_viewport)
                                    .or_with(Extension::OES_viewport_array)
                                    .in(fragment);
constexpr StageSet with_views = vertex | control | evaluation | geometry | fragment | StageSet{Stage::Mesh};
constexpr Gate density = with(Extension::EXT_fragment_invocation_density).in(fragment);
constexpr Gate shading_rate = with(Extension::EXT_fragment_shading_rate);
constexpr Gate barycentrics = with(Extension::EXT_fragment_shader_barycentric).in(fragment);
constexpr Gate sample_variables = promoted::sample_variables.in(fragment);
constexpr Gate input_sample_mask =
    since(400, 320).or_with(Extension::OES_sample_variables).or_with(Extension::ARB_gpu_shader5).in(fragment);
constexpr Gate color_outputs = always.removed_in(420, 300).in(fragment);
constexpr Gate of_launch = ray_tracing_gate.in(ray_tracing_stages);
constexpr Gate of_ray = ray_tracing_gate.in(traced_stages);
constexpr Gate of_primitive = ray_tracing_gate.in(primitive_stages);
constexpr Gate of_hit = ray_tracing_gate.in(hit_stages);

// ESSL has `gl_PointSize` in the later stages only through extensions.
constexpr Gate geometry_point_size =
    promoted::or_twins(desktop, Extension::EXT_geometry_point_size, Extension::OES_geometry_point_size).in(geometry);
constexpr Gate tessellation_point_size =
    promoted::or_twins(desktop, Extension::EXT_tessellation_point_size, Extension::OES_tessellation_point_size);

constexpr BlockMemberRow member_rows[] = {
    {"gl_Position", vec4, Is::Position, always},
    {"gl_PointSize", point_size, Is::PointSize, always.in(vertex | mesh)},
    {"gl_PointSize", float1, Is::PointSize, tessellation_point_size.in(control | evaluation)},
    {"gl_PointSize", float1, Is::PointSize, geometry_point_size},
    {"gl_ClipDistance", distances, Is::ClipDistance, clip_distances},
    {"gl_CullDistance", distances, Is::CullDistance, cull_distances},
};

constexpr BlockMemberRow primitive_rows[] = {
    {"gl_PrimitiveID", int1, Is::PrimitiveId, always},
    {"gl_Layer", int1, Is::Layer, always},
    {"gl_ViewportIndex", int1, Is::ViewportIndex, always},
    {"gl_CullPrimitiveEXT", bool1, Is::CullPrimitive, always},
    {"gl_PrimitiveShadingRateEXT", int1, Is::PrimitiveShadingRate, shading_rate},
};

constexpr BuiltinVariableRow rows[] = {
    {"gl_Position", Form::VertexMember, vec4, Is::Position, always.in(vertex | evaluation | geometry)},
    {"gl_PointSize", Form::VertexMember, point_size, Is::PointSize, always.in(vertex)},
    {"gl_PointSize", Form::VertexMember, float1, Is::PointSize, tessellation_point_size.in(evaluation)},
    {"gl_PointSize", Form::VertexMember, float1, Is::PointSize, geometry_point_size},
    {"gl_ClipDistance", Form::VertexMember, distances, Is::ClipDistance,
     clip_distances.in(vertex | evaluation | geometry)},
    {"gl_ClipDistance", Form::Input, distances, Is::ClipDistance, clip_distances.in(fragment)},
    {"gl_CullDistance", Form::VertexMember, distances, Is::CullDistance,
     cull_distances.in(vertex | evaluation | geometry)},
    {"gl_CullDistance", Form::Input, distances, Is::CullDistance, cull_distances.in(fragment)},
    {"gl_in", Form::VertexInputs, {}, Is::None, always.in(control | evaluation | geometry)},
    {"gl_out", Form::VertexOutputs, {}, Is::None, always.in(control)},

    {"gl_VertexID", Form::Input, int1, Is::VertexId, since(130, 300).in(vertex).under(loose_rules)},
    {"gl_InstanceID", Form::Input, int1, Is::InstanceId,
     since(140, 300).or_with(Extension::ARB_draw_instanced).in(vertex).under(loose_rules)},
    {"gl_InstanceID", Form::Input, int1, Is::InstanceId, always.in(primitive_stages)},
    {"gl_VertexIndex", Form::Input, int1, Is::VertexIndex, always.in(vertex).under(vulkan)},
    {"gl_InstanceIndex", Form::Input, int1, Is::InstanceIndex, always.in(vertex).under(vulkan)},
    {"gl_BaseVertex", Form::Input, int1, Is::BaseVertex, draw_bases},
    {"gl_BaseInstance", Form::Input, int1, Is::BaseInstance, draw_bases},
    {"gl_DrawID", Form::Input, int1, Is::DrawIndex, draw_index.in({Stage::Vertex, Stage::Task, Stage::Mesh})},

    // The graphics pipeline's extensions.
    {"gl_BaseVertexARB", Form::Input, int1, Is::BaseVertex, arb_draw_parameters},
    {"gl_BaseInstanceARB", Form::Input, int1, Is::BaseInstance, arb_draw_parameters},
    {"gl_DrawIDARB", Form::Input, int1, Is::DrawIndex,
     arb_draw_parameters.in({Stage::Vertex, Stage::Task, Stage::Mesh})},
    {"gl_DeviceIndex", Form::Input, int1, Is::DeviceIndex, with(Extension::EXT_device_group)},
    {"gl_ViewIndex", Form::Input, int1, Is::ViewIndex, with(Extension::EXT_multiview).in(with_views)},
    {"gl_ViewID_OVR", Form::Input, with_precision(uint1, Precision::Medium), Is::ViewIndex,
     with(Extension::OVR_multiview).in(with_views)},
    {"gl_FragStencilRefARB", Form::Output, int1, Is::FragStencilRef,
     with(Extension::ARB_shader_stencil_export).in(fragment)},
    {"gl_FragSizeEXT", Form::Input, ivec2, Is::FragSize, density},
    {"gl_FragInvocationCountEXT", Form::Input, int1, Is::FragInvocationCount, density},
    {"gl_ShadingRateEXT", Form::Input, int1, Is::ShadingRate, shading_rate.in(fragment)},
    {"gl_PrimitiveShadingRateEXT", Form::Output, int1, Is::PrimitiveShadingRate, shading_rate.in(vertex | geometry)},
    {"gl_BaryCoordEXT", Form::Input, vec3, Is::BaryCoord, barycentrics},
    {"gl_BaryCoordNoPerspEXT", Form::Input, vec3, Is::BaryCoordNoPersp, barycentrics},

    {"gl_PatchVerticesIn", Form::Input, int1, Is::PatchVertices, always.in(control | evaluation)},
    {"gl_TessLevelOuter", Form::PatchOutput, array(float1, Length::Four), Is::TessLevelOuter, always.in(control)},
    {"gl_TessLevelOuter", Form::PatchInput, array(float1, Length::Four), Is::TessLevelOuter, always.in(evaluation)},
    {"gl_TessLevelInner", Form::PatchOutput, array(float1, Length::Two), Is::TessLevelInner, always.in(control)},
    {"gl_TessLevelInner", Form::PatchInput, array(float1, Length::Two), Is::TessLevelInner, always.in(evaluation)},
    {"gl_BoundingBox", Form::PatchOutput, array(vec4, Length::Two), Is::BoundingBox, since(never, 320).in(control)},
    {"gl_BoundingBoxEXT", Form::PatchOutput, array(vec4, Length::Two), Is::BoundingBox,
     with(Extension::EXT_primitive_bounding_box).in(control)},
    {"gl_BoundingBoxOES", Form::PatchOutput, array(vec4, Length::Two), Is::BoundingBox,
     with(Extension::OES_primitive_bounding_box).in(control)},
    {"gl_TessCoord", Form::Input, vec3, Is::TessCoord, always.in(evaluation)},

    {"gl_InvocationID", Form::Input, int1, Is::InvocationId, always.in(control)},
    {"gl_InvocationID", Form::Input, int1, Is::InvocationId,
     since(400, 310).or_with(Extension::ARB_gpu_shader5).in(geometry)},
    {"gl_PrimitiveIDIn", Form::Input, int1, Is::PrimitiveId, always.in(geometry)},
    {"gl_PrimitiveID", Form::Input, int1, Is::PrimitiveId, always.in(control | evaluation)},
    {"gl_PrimitiveID", Form::Input, int1, Is::PrimitiveId, promoted::geometry.in(fragment)},
    {"gl_PrimitiveID", Form::Input, int1, Is::PrimitiveId, always.in(primitive_stages)},
    {"gl_PrimitiveID", Form::Output, int1, Is::PrimitiveId, always.in(geometry)},
    {"gl_Layer", Form::Output, int1, Is::Layer, always.in(geometry)},
    {"gl_Layer", Form::Input, int1, Is::Layer,
     promoted::or_geometry(since(430, 320).or_with(Extension::ARB_fragment_layer_viewport)).in(fragment)},
    {"gl_Layer", Form::Output, int1, Is::Layer, early_layers},
    {"gl_ViewportIndex", Form::Output, int1, Is::ViewportIndex, early_layers},
    {"gl_ViewportIndex", Form::Output, int1, Is::ViewportIndex, viewport_output},
    {"gl_ViewportIndex", Form::Input, int1, Is::ViewportIndex, viewport_input},

    // Mesh shaders.
    {"gl_MeshVerticesEXT", Form::VertexOutputs, {}, Is::None, always.in(mesh)},
    {"gl_MeshPrimitivesEXT", Form::MeshPrimitives, {}, Is::None, always.in(mesh)},
    {"gl_PrimitivePointIndicesEXT", Form::MeshIndices, array(uint1, Length::Implicit), Is::PrimitivePointIndices,
     always.in(mesh)},
    {"gl_PrimitiveLineIndicesEXT", Form::MeshIndices, array(uvec2, Length::Implicit), Is::PrimitiveLineIndices,
     always.in(mesh)},
    {"gl_PrimitiveTriangleIndicesEXT", Form::MeshIndices, array(uvec3, Length::Implicit), Is::PrimitiveTriangleIndices,
     always.in(mesh)},

    {"gl_FragCoord", Form::Input, window_position, Is::FragCoord, always.in(fragment)},
    {"gl_FrontFacing", Form::Input, bool1, Is::FrontFacing, always.in(fragment)},
    {"gl_PointCoord", Form::Input, medium_vec2, Is::PointCoord, since(120, 100).in(fragment)},
    {"gl_HelperInvocation", Form::Input, bool1, Is::HelperInvocation, since(450, 310).in(fragment)},
    {"gl_SampleID", Form::Input, with_precision(int1, Precision::Low), Is::SampleId, sample_variables},
    {"gl_SamplePosition", Form::Input, medium_vec2, Is::SamplePosition, sample_variables},
    {"gl_SampleMaskIn", Form::Input, sample_mask, Is::SampleMask, input_sample_mask},
    {"gl_SampleMask", Form::Output, sample_mask, Is::SampleMask, sample_variables},
    {"gl_FragDepth", Form::Output, float1, Is::FragDepth, since(110, 300).in(fragment)},
    {"gl_FragColor", Form::ColorOutput, medium_vec4, Is::FragColor, color_outputs},
    {"gl_FragData", Form::ColorOutput, array(medium_vec4, Length::DrawBuffers), Is::FragData, color_outputs},

    {"gl_LaunchIDEXT", Form::Input, uvec3, Is::LaunchId, of_launch},
    {"gl_LaunchSizeEXT", Form::Input, uvec3, Is::LaunchSize, of_launch},
    {"gl_WorldRayOriginEXT", Form::Input, vec3, Is::WorldRayOrigin, of_ray},
    {"gl_WorldRayDirectionEXT", Form::Input, vec3, Is::WorldRayDirection, of_ray},
    {"gl_RayTminEXT", Form::Input, float1, Is::RayTmin, of_ray},
    {"gl_RayTmaxEXT", Form::AliasedInput, float1, Is::RayTmax, of_ray},
    {"gl_IncomingRayFlagsEXT", Form::Input, uint1, Is::IncomingRayFlags, of_ray},
    {"gl_CullMaskEXT", Form::Input, uint1, Is::CullMask, with(Extension::EXT_ray_cull_mask).in(traced_stages)},
    {"gl_InstanceCustomIndexEXT", Form::Input, int1, Is::InstanceCustomIndex, of_primitive},
    {"gl_GeometryIndexEXT", Form::Input, int1, Is::GeometryIndex, of_primitive},
    {"gl_ObjectRayOriginEXT", Form::Input, vec3, Is::ObjectRayOrigin, of_primitive},
    {"gl_ObjectRayDirectionEXT", Form::Input, vec3, Is::ObjectRayDirection, of_primitive},
    {"gl_ObjectToWorldEXT", Form::AliasedInput, mat4x3, Is::ObjectToWorld, of_primitive},
    {"gl_ObjectToWorld3x4EXT", Form::TransposedInput, mat4x3, Is::ObjectToWorld, of_primitive},
    {"gl_WorldToObjectEXT", Form::AliasedInput, mat4x3, Is::WorldToObject, of_primitive},
    {"gl_WorldToObject3x4EXT", Form::TransposedInput, mat4x3, Is::WorldToObject, of_primitive},
    {"gl_HitTEXT", Form::AliasedInput, float1, Is::RayTmax, of_hit},
    {"gl_HitKindEXT", Form::Input, uint1, Is::HitKind, of_hit},
    {"gl_HitTriangleVertexPositionsEXT", Form::Input, array(vec3, Length::Three), Is::HitTriangleVertexPositions,
     position_fetch_gate.in(hit_stages)},
    {"gl_NumSubgroups", Form::Input, uint1, Is::NumSubgroups, subgroups_of_workgroup},
    {"gl_SubgroupID", Form::Input, uint1, Is::SubgroupId, subgroups_of_workgroup},
    {"gl_SubgroupSize", Form::Input, medium_uint, Is::SubgroupSize, subgroups},
    {"gl_SubgroupInvocationID", Form::Input, medium_uint, Is::SubgroupInvocationId, subgroups},
    {"gl_SubgroupEqMask", Form::Input, uvec4, Is::SubgroupEqMask, ballots},
    {"gl_SubgroupGeMask", Form::Input, uvec4, Is::SubgroupGeMask, ballots},
    {"gl_SubgroupGtMask", Form::Input, uvec4, Is::SubgroupGtMask, ballots},
    {"gl_SubgroupLeMask", Form::Input, uvec4, Is::SubgroupLeMask, ballots},
    {"gl_SubgroupLtMask", Form::Input, uvec4, Is::SubgroupLtMask, ballots},
    {"gl_SubGroupSizeARB", Form::Input, uint1, Is::SubgroupSize, long_ballots},
    {"gl_SubGroupInvocationARB", Form::Input, uint1, Is::SubgroupInvocationId, long_ballots},
    {"gl_SubGroupEqMaskARB", Form::Input, long_mask, Is::SubgroupEqMask, long_ballots},
    {"gl_SubGroupGeMaskARB", Form::Input, long_mask, Is::SubgroupGeMask, long_ballots},
    {"gl_SubGroupGtMaskARB", Form::Input, long_mask, Is::SubgroupGtMask, long_ballots},
    {"gl_SubGroupLeMaskARB", Form::Input, long_mask, Is::SubgroupLeMask, long_ballots},
    {"gl_SubGroupLtMaskARB", Form::Input, long_mask, Is::SubgroupLtMask, long_ballots},

    {"gl_NumWorkGroups", Form::Input, uvec3, Is::NumWorkgroups, always.in(workgroup_stages)},
    {"gl_WorkGroupSize", Form::WorkgroupSize, uvec3, Is::WorkgroupSize, always.in(workgroup_stages)},
    {"gl_WorkGroupID", Form::Input, uvec3, Is::WorkgroupId, always.in(workgroup_stages)},
    {"gl_LocalInvocationID", Form::Input, uvec3, Is::LocalInvocationId, always.in(workgroup_stages)},
    {"gl_GlobalInvocationID", Form::Input, uvec3, Is::GlobalInvocationId, always.in(workgroup_stages)},
    {"gl_LocalInvocationIndex", Form::Input, uint1, Is::LocalInvocationIndex, always.in(workgroup_stages)},
};

constexpr WordIndex<std::size(rows)> row_index(rows);

}  // namespace

std::span<const BuiltinVariableRow> builtin_variable_rows() {
    return rows;
}

std::span<const BuiltinVariableRow> find_builtin_variable_rows(std::string_view name, uint32_t hash) {
    return row_index.find_all(rows, name, hash);
}

std::span<const BlockMemberRow> vertex_member_rows() {
    return member_rows;
}

std::span<const BlockMemberRow> primitive_member_rows() {
    return primitive_rows;
}

}  // namespace sheen::front

#include "spirv/validate/built_in_table.h"

#include "spirv/validate/model_sets.h"
#include "spirv/validate/queries.h"

namespace sheen::spirv::validate {
namespace {

constexpr ModelSet everywhere = ModelSet::all();
constexpr ModelSet vertex = {Model::Vertex};
constexpr ModelSet control = {Model::TessellationControl};
constexpr ModelSet evaluation = {Model::TessellationEvaluation};
constexpr ModelSet geometry = {Model::Geometry};
constexpr ModelSet fragment = {Model::Fragment};
constexpr ModelSet compute = {Model::GlCompute};
constexpr ModelSet mesh = {Model::Mesh};
constexpr ModelSet meshes = {Model::Mesh, Model::MeshNv};
constexpr ModelSet tasks = {Model::Task, Model::TaskNv};
constexpr ModelSet workgroups = workgroup_models;
constexpr ModelSet after_vertex = control | evaluation | geometry;
constexpr ModelSet vertex_writers = vertex | after_vertex | meshes;
constexpr ModelSet layer_writers = vertex_writers - control;
constexpr ModelSet hits = {Model::AnyHit, Model::ClosestHit};
constexpr ModelSet object_hits = hits | ModelSet{Model::Intersection};
constexpr ModelSet traced = object_hits | ModelSet{Model::Miss};
constexpr ModelSet ray_stages = ray_tracing_models;

constexpr BuiltInShape boolean = {.number = Number::Bool, .has_any_width = true};
constexpr BuiltInShape any_integer = {.number = Number::Integer, .has_any_width = true};
constexpr BuiltInShape int1 = {Number::Integer, 1};
constexpr BuiltInShape int2 = {Number::Integer, 2};
constexpr BuiltInShape int3 = {Number::Integer, 3};
constexpr BuiltInShape int4 = {Number::Integer, 4};
constexpr BuiltInShape float1 = {Number::Float, 1};
constexpr BuiltInShape float2 = {Number::Float, 2};
constexpr BuiltInShape float3 = {Number::Float, 3};
constexpr BuiltInShape float4 = {Number::Float, 4};
constexpr BuiltInShape transform = {.number = Number::Float, .components = 3, .columns = 4};

constexpr BuiltInShape array_of(BuiltInShape element, uint8_t length = BuiltInShape::any_length) {
    element.length = length;
    return element;
}

/// Most built-ins have three VUIDs in a row: for the stage, the storage class and the type.
constexpr BuiltInVuids from(uint16_t stage) {
    const auto storage = static_cast<uint16_t>(stage + 1);
    return {stage, storage, storage, storage, static_cast<uint16_t>(stage + 2)};
}

/// Those that every stage may use have only the last two.
constexpr BuiltInVuids stageless_from(uint16_t storage) {
    return {0, storage, storage, storage, static_cast<uint16_t>(storage + 1)};
}

// The vendors' built-ins that are missing here are accepted in any form, as other validators accept them.
constexpr BuiltInRule built_in_rules[] = {
    // Vertices and primitives.
    {BuiltIn::Position, after_vertex, vertex_writers, float4, {4318, 4319, 4320, 4320, 4321}, BuiltInForm::PerVertex},
    // Other validators let mesh shaders have PointSize as an input, and MeshNV ones PrimitiveId too.
    {BuiltIn::PointSize,
     after_vertex | meshes,
     vertex_writers,
     float1,
     {4314, 4315, 4316, 4316, 4317},
     BuiltInForm::PerVertex},
    {BuiltIn::ClipDistance,
     after_vertex | fragment,
     vertex_writers,
     array_of(float1),
     {4187, 4188, 4189, 4190, 4191},
     BuiltInForm::PerVertex},
    {BuiltIn::CullDistance,
     after_vertex | fragment,
     vertex_writers,
     array_of(float1),
     {4196, 4197, 4198, 4199, 4200},
     BuiltInForm::PerVertex},
    {BuiltIn::PrimitiveId,
     after_vertex | fragment | object_hits | (meshes - mesh),
     geometry | meshes,
     int1,
     {4330, 4336, 4334, 4334, 4337},
     BuiltInForm::PerPrimitive},
    {BuiltIn::Layer, fragment, layer_writers, int1, {4272, 4274, 4275, 4274, 4276}, BuiltInForm::PerPrimitive},
    {BuiltIn::ViewportIndex, fragment, layer_writers, int1, {4404, 4406, 4407, 4406, 4408}, BuiltInForm::PerPrimitive},
    {BuiltIn::PrimitiveShadingRateKHR, {}, vertex | geometry | meshes, int1, from(4484), BuiltInForm::PerPrimitive},
    {BuiltIn::VertexIndex, vertex, {}, int1, from(4398)},
    {BuiltIn::InstanceIndex, vertex, {}, int1, from(4263)},
    {BuiltIn::BaseInstance, vertex, {}, int1, from(4181)},
    {BuiltIn::BaseVertex, vertex, {}, int1, from(4184)},
    {BuiltIn::DrawIndex, vertex | meshes | tasks, {}, int1, from(4207)},
    {BuiltIn::ViewIndex, everywhere - compute, {}, int1, from(4401)},
    {BuiltIn::DeviceIndex, everywhere, {}, int1, stageless_from(4205)},
    {BuiltIn::InvocationId, control | geometry, {}, int1, from(4257)},
    {BuiltIn::PatchVertices, control | evaluation, {}, int1, from(4308)},
    {BuiltIn::TessCoord, evaluation, {}, float3, from(4387)},
    {BuiltIn::TessLevelOuter, evaluation, control, array_of(float1, 4), {4390, 4391, 4392, 4391, 4393}},
    {BuiltIn::TessLevelInner, evaluation, control, array_of(float1, 2), {4394, 4395, 4396, 4395, 4397}},
    {BuiltIn::CullPrimitiveEXT, {}, mesh, boolean, from(7034), BuiltInForm::PerPrimitive},
    {BuiltIn::PrimitivePointIndicesEXT, {}, mesh, array_of(int1), {7041, 7043, 7043, 7043, 7044}},
    {BuiltIn::PrimitiveLineIndicesEXT, {}, mesh, array_of(int2), {7047, 7049, 7049, 7049, 7050}},
    {BuiltIn::PrimitiveTriangleIndicesEXT, {}, mesh, array_of(int3), {7053, 7055, 7055, 7055, 7056}},
    // Fragments.
    {BuiltIn::BaryCoordKHR, fragment, {}, float3, from(4154)},
    {BuiltIn::BaryCoordNoPerspKHR, fragment, {}, float3, from(4160)},
    {BuiltIn::FragCoord, fragment, {}, float4, from(4210)},
    {BuiltIn::FragDepth, {}, fragment, float1, from(4213)},
    {BuiltIn::FragInvocationCountEXT, fragment, {}, int1, from(4217)},
    {BuiltIn::FragSizeEXT, fragment, {}, int2, from(4220)},
    {BuiltIn::FragStencilRefEXT, {}, fragment, any_integer, from(4223)},
    {BuiltIn::FrontFacing, fragment, {}, boolean, from(4229)},
    {BuiltIn::FullyCoveredEXT, fragment, {}, boolean, from(4232)},
    {BuiltIn::HelperInvocation, fragment, {}, boolean, from(4239)},
    {BuiltIn::PointCoord, fragment, {}, float2, from(4311)},
    {BuiltIn::SampleId, fragment, {}, int1, from(4354)},
    {BuiltIn::SampleMask, fragment, fragment, array_of(int1), from(4357)},
    {BuiltIn::SamplePosition, fragment, {}, float2, from(4360)},
    {BuiltIn::ShadingRateKHR, fragment, {}, int1, from(4490)},
    // Workgroups, subgroups and the hardware.
    {BuiltIn::GlobalInvocationId, workgroups, {}, int3, from(4236)},
    {BuiltIn::LocalInvocationId, workgroups, {}, int3, from(4281)},
    {BuiltIn::LocalInvocationIndex, workgroups, {}, int1, from(4284)},
    {BuiltIn::NumWorkgroups, workgroups, {}, int3, from(4296)},
    {BuiltIn::WorkgroupId, workgroups, {}, int3, from(4422)},
    {BuiltIn::WorkgroupSize, workgroups, {}, int3, from(4425), BuiltInForm::NeverMember},
    {BuiltIn::NumSubgroups, workgroups, {}, int1, from(4293), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupId, workgroups, {}, int1, from(4367), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupEqMask, everywhere, {}, int4, stageless_from(4370), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupGeMask, everywhere, {}, int4, stageless_from(4372), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupGtMask, everywhere, {}, int4, stageless_from(4374), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupLeMask, everywhere, {}, int4, stageless_from(4376), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupLtMask, everywhere, {}, int4, stageless_from(4378), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupLocalInvocationId, everywhere, {}, int1, stageless_from(4380), BuiltInForm::NeverMember},
    {BuiltIn::SubgroupSize, everywhere, {}, int1, stageless_from(4382), BuiltInForm::NeverMember},
    {BuiltIn::SMCountNV, everywhere, {}, int1, stageless_from(4363)},
    {BuiltIn::SMIDNV, everywhere, {}, int1, stageless_from(4365)},
    {BuiltIn::WarpsPerSMNV, everywhere, {}, int1, stageless_from(4418)},
    {BuiltIn::WarpIDNV, everywhere, {}, int1, stageless_from(4420)},
    {BuiltIn::CoreCountARM, everywhere, {}, int1, stageless_from(7595)},
    {BuiltIn::CoreMaxIDARM, everywhere, {}, int1, stageless_from(7597)},
    {BuiltIn::CoreIDARM, everywhere, {}, int1, stageless_from(7599)},
    {BuiltIn::WarpMaxIDARM, everywhere, {}, int1, stageless_from(7601)},
    {BuiltIn::WarpIDARM, everywhere, {}, int1, stageless_from(7603)},
    // Rays.
    {BuiltIn::LaunchIdKHR, ray_stages, {}, int3, from(4266)},
    {BuiltIn::LaunchSizeKHR, ray_stages, {}, int3, from(4269)},
    {BuiltIn::CullMaskKHR, traced, {}, int1, from(6735)},
    {BuiltIn::IncomingRayFlagsKHR, traced, {}, int1, from(4248)},
    {BuiltIn::RayTmaxKHR, traced, {}, float1, from(4348)},
    {BuiltIn::RayTminKHR, traced, {}, float1, from(4351)},
    {BuiltIn::WorldRayDirectionKHR, traced, {}, float3, from(4428)},
    {BuiltIn::WorldRayOriginKHR, traced, {}, float3, from(4431)},
    {BuiltIn::InstanceCustomIndexKHR, object_hits, {}, int1, from(4251)},
    {BuiltIn::InstanceId, object_hits, {}, int1, from(4254)},
    {BuiltIn::ObjectRayDirectionKHR, object_hits, {}, float3, from(4299)},
    {BuiltIn::ObjectRayOriginKHR, object_hits, {}, float3, from(4302)},
    {BuiltIn::ObjectToWorldKHR, object_hits, {}, transform, from(4305)},
    {BuiltIn::WorldToObjectKHR, object_hits, {}, transform, from(4434)},
    {BuiltIn::RayGeometryIndexKHR, object_hits, {}, int1, from(4345)},
    {BuiltIn::HitKindKHR, hits, {}, int1, from(4242)},
    {BuiltIn::HitTNV, hits, {}, float1, from(4245)},
    {BuiltIn::HitTriangleVertexPositionsKHR, hits, {}, array_of(float3, 3), from(8747)},
};

bool has_element_shape(const Validator& validator, const TypeFacts& type, BuiltInShape shape) {
    const bool is_matrix = shape.columns != 0;
    if (is_matrix && (type.op != Op::TypeMatrix || type.count != shape.columns)) {
        return false;
    }
    const TypeFacts& column = is_matrix ? validator.type(type.element) : type;
    return column.is_scalar_or_vector(shape.number) && column.count == shape.components &&
           (shape.has_any_width || column.width == 32);
}

}  // namespace

const BuiltInRule* find_built_in_rule(BuiltIn built_in) {
    for (const BuiltInRule& rule : built_in_rules) {
        if (rule.built_in == built_in) {
            return &rule;
        }
    }
    return nullptr;
}

bool has_shape(const Validator& validator, const TypeFacts& type, BuiltInShape shape) {
    if (shape.length == 0) {
        return has_element_shape(validator, type, shape);
    }
    const bool has_length = shape.length == BuiltInShape::any_length ||
                            fixed_length(validator, type).value_or(shape.length) == shape.length;
    return type.op == Op::TypeArray && has_length && has_element_shape(validator, validator.type(type.element), shape);
}

std::string_view describe_shape(Arena& arena, BuiltInShape shape) {
    if (shape.number == Number::Bool) {
        return "a bool";
    }
    if (shape.has_any_width) {
        return "an integer";
    }
    const std::string_view number = shape.number == Number::Float ? "32-bit float" : "32-bit integer";
    if (shape.columns != 0) {
        return diag::format_text(arena, "a matrix of {} columns and {} rows of {}s", shape.columns, shape.components,
                                 number);
    }
    const std::string_view element =
        shape.components == 1 ? number : diag::format_text(arena, "vector of {} {}s", shape.components, number);
    if (shape.length == 0) {
        return diag::format_text(arena, "a {}", element);
    }
    if (shape.length == BuiltInShape::any_length) {
        return diag::format_text(arena, "an array whose elements are each a {}", element);
    }
    return diag::format_text(arena, "an array whose {} elements are each a {}", shape.length, element);
}

std::string_view spell_built_in(BuiltIn built_in) {
    return spell(OperandKind::BuiltIn, static_cast<uint32_t>(built_in));
}

Vuid built_in_vuid(Arena& arena, BuiltIn built_in, uint16_t number) {
    const std::string_view name = spell_built_in(built_in);
    return {diag::format_text(arena, "{}-{}-{}{}", name, name, number < 10000 ? "0" : "", number)};
}

}  // namespace sheen::spirv::validate

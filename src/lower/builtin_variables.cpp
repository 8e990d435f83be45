#include "lower/builtin_variables.h"
#include "lower/builtin_subgroup.h"

namespace sheen::lower {
namespace {

using front::BuiltinVariable;
using spirv::BuiltIn;
using spirv::Capability;

struct BuiltinRow {
    BuiltinVariable source;
    BuiltIn target;
};

constexpr BuiltinRow builtin_rows[] = {
    {BuiltinVariable::Position, BuiltIn::Position},
    {BuiltinVariable::PointSize, BuiltIn::PointSize},
    {BuiltinVariable::ClipDistance, BuiltIn::ClipDistance},
    {BuiltinVariable::CullDistance, BuiltIn::CullDistance},
    {BuiltinVariable::VertexId, BuiltIn::VertexId},
    {BuiltinVariable::InstanceId, BuiltIn::InstanceId},
    {BuiltinVariable::VertexIndex, BuiltIn::VertexIndex},
    {BuiltinVariable::InstanceIndex, BuiltIn::InstanceIndex},
    {BuiltinVariable::BaseVertex, BuiltIn::BaseVertex},
    {BuiltinVariable::BaseInstance, BuiltIn::BaseInstance},
    {BuiltinVariable::DrawIndex, BuiltIn::DrawIndex},
    {BuiltinVariable::DeviceIndex, BuiltIn::DeviceIndex},
    {BuiltinVariable::ViewIndex, BuiltIn::ViewIndex},
    {BuiltinVariable::FragStencilRef, BuiltIn::FragStencilRefEXT},
    {BuiltinVariable::FragSize, BuiltIn::FragSizeEXT},
    {BuiltinVariable::FragInvocationCount, BuiltIn::FragInvocationCountEXT},
    {BuiltinVariable::ShadingRate, BuiltIn::ShadingRateKHR},
    {BuiltinVariable::PrimitiveShadingRate, BuiltIn::PrimitiveShadingRateKHR},
    {BuiltinVariable::BaryCoord, BuiltIn::BaryCoordKHR},
    {BuiltinVariable::BaryCoordNoPersp, BuiltIn::BaryCoordNoPerspKHR},
    {BuiltinVariable::PrimitiveId, BuiltIn::PrimitiveId},
    {BuiltinVariable::InvocationId, BuiltIn::InvocationId},
    {BuiltinVariable::Layer, BuiltIn::Layer},
    {BuiltinVariable::ViewportIndex, BuiltIn::ViewportIndex},
    {BuiltinVariable::PatchVertices, BuiltIn::PatchVertices},
    {BuiltinVariable::TessLevelOuter, BuiltIn::TessLevelOuter},
    {BuiltinVariable::TessLevelInner, BuiltIn::TessLevelInner},
    {BuiltinVariable::TessCoord, BuiltIn::TessCoord},
    {BuiltinVariable::FragCoord, BuiltIn::FragCoord},
    {BuiltinVariable::FrontFacing, BuiltIn::FrontFacing},
    {BuiltinVariable::PointCoord, BuiltIn::PointCoord},
    {BuiltinVariable::SampleId, BuiltIn::SampleId},
    {BuiltinVariable::SamplePosition, BuiltIn::SamplePosition},
    {BuiltinVariable::SampleMask, BuiltIn::SampleMask},
    {BuiltinVariable::HelperInvocation, BuiltIn::HelperInvocation},
    {BuiltinVariable::FragDepth, BuiltIn::FragDepth},
    {BuiltinVariable::LaunchId, BuiltIn::LaunchIdKHR},
    {BuiltinVariable::LaunchSize, BuiltIn::LaunchSizeKHR},
    {BuiltinVariable::InstanceCustomIndex, BuiltIn::InstanceCustomIndexKHR},
    {BuiltinVariable::GeometryIndex, BuiltIn::RayGeometryIndexKHR},
    {BuiltinVariable::WorldRayOrigin, BuiltIn::WorldRayOriginKHR},
    {BuiltinVariable::WorldRayDirection, BuiltIn::WorldRayDirectionKHR},
    {BuiltinVariable::ObjectRayOrigin, BuiltIn::ObjectRayOriginKHR},
    {BuiltinVariable::ObjectRayDirection, BuiltIn::ObjectRayDirectionKHR},
    {BuiltinVariable::RayTmin, BuiltIn::RayTminKHR},
    {BuiltinVariable::RayTmax, BuiltIn::RayTmaxKHR},
    {BuiltinVariable::IncomingRayFlags, BuiltIn::IncomingRayFlagsKHR},
    {BuiltinVariable::HitKind, BuiltIn::HitKindKHR},
    {BuiltinVariable::ObjectToWorld, BuiltIn::ObjectToWorldKHR},
    {BuiltinVariable::WorldToObject, BuiltIn::WorldToObjectKHR},
    {BuiltinVariable::CullMask, BuiltIn::CullMaskKHR},
    {BuiltinVariable::HitTriangleVertexPositions, BuiltIn::HitTriangleVertexPositionsKHR},
    {BuiltinVariable::NumSubgroups, BuiltIn::NumSubgroups},
    {BuiltinVariable::SubgroupId, BuiltIn::SubgroupId},
    {BuiltinVariable::SubgroupSize, BuiltIn::SubgroupSize},
    {BuiltinVariable::SubgroupInvocationId, BuiltIn::SubgroupLocalInvocationId},
    {BuiltinVariable::SubgroupEqMask, BuiltIn::SubgroupEqMask},
    {BuiltinVariable::SubgroupGeMask, BuiltIn::SubgroupGeMask},
    {BuiltinVariable::SubgroupGtMask, BuiltIn::SubgroupGtMask},
    {BuiltinVariable::SubgroupLeMask, BuiltIn::SubgroupLeMask},
    {BuiltinVariable::SubgroupLtMask, BuiltIn::SubgroupLtMask},
    {BuiltinVariable::PrimitivePointIndices, BuiltIn::PrimitivePointIndicesEXT},
    {BuiltinVariable::PrimitiveLineIndices, BuiltIn::PrimitiveLineIndicesEXT},
    {BuiltinVariable::PrimitiveTriangleIndices, BuiltIn::PrimitiveTriangleIndicesEXT},
    {BuiltinVariable::CullPrimitive, BuiltIn::CullPrimitiveEXT},
    {BuiltinVariable::NumWorkgroups, BuiltIn::NumWorkgroups},
    {BuiltinVariable::WorkgroupSize, BuiltIn::WorkgroupSize},
    {BuiltinVariable::WorkgroupId, BuiltIn::WorkgroupId},
    {BuiltinVariable::LocalInvocationId, BuiltIn::LocalInvocationId},
    {BuiltinVariable::GlobalInvocationId, BuiltIn::GlobalInvocationId},
    {BuiltinVariable::LocalInvocationIndex, BuiltIn::LocalInvocationIndex},
};

/// A capability that a use of a built-in needs in some stages, and in some versions of SPIR-V.
struct CapabilityRow {
    BuiltinVariable builtin;
    StageSet stages;
    Capability capability;
    uint32_t first_version = 0;
    uint32_t last_version = UINT32_MAX;
};

constexpr StageSet tessellation = {ShaderStage::TessellationControl, ShaderStage::TessellationEvaluation};
constexpr StageSet before_geometry = tessellation | StageSet{ShaderStage::Vertex};

constexpr CapabilityRow capability_rows[] = {
    {BuiltinVariable::ClipDistance, StageSet::all(), Capability::ClipDistance},
    {BuiltinVariable::CullDistance, StageSet::all(), Capability::CullDistance},
    {BuiltinVariable::PointSize, tessellation, Capability::TessellationPointSize},
    {BuiltinVariable::PointSize, {ShaderStage::Geometry}, Capability::GeometryPointSize},
    {BuiltinVariable::Layer, before_geometry, Capability::ShaderViewportIndexLayerEXT, 0, 0x10400},
    {BuiltinVariable::Layer, before_geometry, Capability::ShaderLayer, 0x10500},
    {BuiltinVariable::ViewportIndex, before_geometry, Capability::ShaderViewportIndexLayerEXT, 0, 0x10400},
    {BuiltinVariable::ViewportIndex, before_geometry, Capability::ShaderViewportIndex, 0x10500},
};

}  // namespace

BuiltIn spirv_builtin(BuiltinVariable builtin) {
    for (const BuiltinRow& row : builtin_rows) {
        if (row.source == builtin) {
            return row.target;
        }
    }
    assert(false && "the built-in variable has no row");
    return {};
}

front::Modifiers implied_modifiers(const front::Language& language, const front::Type* type,
                                   const front::Qualifiers& qualifiers) {
    front::Modifiers modifiers;
    const bool is_fragment_input =
        language.stage == ShaderStage::Fragment && qualifiers.storage == front::Storage::Input;
    if (is_fragment_input && is_integer(front::innermost_element(type)->scalar)) {
        modifiers.add(front::Modifier::Flat);
    }
    const BuiltinVariable builtin = qualifiers.builtin;
    if (builtin == BuiltinVariable::TessLevelOuter || builtin == BuiltinVariable::TessLevelInner) {
        modifiers.add(front::Modifier::Patch);
    }
    if (varies_while_running(builtin, language.stage)) {
        modifiers.add(front::Modifier::Volatile);
    }
    // From SPIR-V 1.6, an invocation can become a helper while it runs.
    if (builtin == BuiltinVariable::HelperInvocation && language.spirv_version >= 0x10600) {
        modifiers.add(front::Modifier::Volatile);
    }
    // An intersection that is reported and accepted shortens the ray.
    if (builtin == BuiltinVariable::RayTmax && language.stage == ShaderStage::Intersection) {
        modifiers.add(front::Modifier::Volatile);
    }
    return modifiers;
}

void require_barycentrics(Context& context) {
    context.module.require_extension("SPV_KHR_fragment_shader_barycentric");
}

void require_for_builtin(Context& context, BuiltinVariable builtin) {
    if (builtin == BuiltinVariable::BaryCoord || builtin == BuiltinVariable::BaryCoordNoPersp) {
        require_barycentrics(context);
    }
    const front::Language& language = context.unit.language;
    for (const CapabilityRow& row : capability_rows) {
        if (row.builtin == builtin && row.stages.has(language.stage) && row.first_version <= language.spirv_version &&
            language.spirv_version <= row.last_version) {
            context.module.require(row.capability);
        }
    }
}

}  // namespace sheen::lower

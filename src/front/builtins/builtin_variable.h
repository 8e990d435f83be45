#pragma once

#include <cstdint>

namespace sheen::front {

/// What a built-in input or output means (GLSL 4.60, section 7.1). Its storage says which way it flows, so
/// `gl_SampleMaskIn` and `gl_SampleMask` are both `SampleMask`.
///
/// `gl_PerVertex` is a block whose variable has none of these, and whose members each have one.
enum class BuiltinVariable : uint16_t {
    None,
    Position,
    PointSize,
    ClipDistance,
    CullDistance,
    VertexId,
    InstanceId,
    VertexIndex,
    InstanceIndex,
    BaseVertex,
    BaseInstance,
    DrawIndex,
    PrimitiveId,
    InvocationId,
    Layer,
    ViewportIndex,
    PatchVertices,
    TessLevelOuter,
    TessLevelInner,
    TessCoord,
    BoundingBox,  ///< A hint of ESSL 3.20, for which SPIR-V has no word.
    FragCoord,
    FrontFacing,
    PointCoord,
    SampleId,
    SamplePosition,
    SampleMask,
    HelperInvocation,
    FragDepth,
    NumWorkgroups,
    WorkgroupSize,  ///< A constant, or a specialization constant that the stage's layout gives the value of.
    WorkgroupId,
    LocalInvocationId,
    GlobalInvocationId,
    LocalInvocationIndex,

    // Ray tracing.
    LaunchId,
    LaunchSize,
    InstanceCustomIndex,
    GeometryIndex,
    WorldRayOrigin,
    WorldRayDirection,
    ObjectRayOrigin,
    ObjectRayDirection,
    RayTmin,
    RayTmax,
    IncomingRayFlags,
    HitKind,
    ObjectToWorld,
    WorldToObject,
    CullMask,
    HitTriangleVertexPositions,

    // Subgroups.
    NumSubgroups,
    SubgroupId,
    SubgroupSize,
    SubgroupInvocationId,
    SubgroupEqMask,
    SubgroupGeMask,
    SubgroupGtMask,
    SubgroupLeMask,
    SubgroupLtMask,

    // Mesh shaders.
    PrimitivePointIndices,
    PrimitiveLineIndices,
    PrimitiveTriangleIndices,
    CullPrimitive,

    // The graphics pipeline's extensions.
    DeviceIndex,
    ViewIndex,
    FragStencilRef,
    FragSize,
    FragInvocationCount,
    ShadingRate,
    PrimitiveShadingRate,
    BaryCoord,
    BaryCoordNoPersp,

    // SPIR-V has none of these. In a checked unit each is an ordinary input or output, which keeps its `gl_` name.
    FragColor,
    FragData,
    SecondaryFragColor,
    SecondaryFragData,
    ClipVertex,
    FrontColor,  ///< A fragment shader's `gl_Color` too.
    BackColor,
    FrontSecondaryColor,
    BackSecondaryColor,
    TexCoord,
    FogFragCoord,
};

constexpr BuiltinVariable first_stand_in = BuiltinVariable::FragColor;
constexpr unsigned stand_in_count =
    static_cast<unsigned>(BuiltinVariable::FogFragCoord) - static_cast<unsigned>(first_stand_in) + 1;

/// Whether an ordinary variable will stand in for the built-in.
constexpr bool is_stand_in(BuiltinVariable meaning) {
    return meaning >= first_stand_in;
}

constexpr bool is_fixed_varying(BuiltinVariable meaning) {
    return meaning >= BuiltinVariable::ClipVertex;
}

}  // namespace sheen::front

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
};

}  // namespace sheen::front

#pragma once

#include <cstdint>

namespace sheen::front {

/// What a built-in function means. The overloads of a name share an enumerator unless they do different things, and
/// arguments are in the source's order. A scalar that meets a vector, as in `min(v, 0.0)`, is still a scalar.
///
/// The numbers are sections of GLSL 4.60.
enum class Intrinsic : uint16_t {
    // Angle and trigonometry (8.1).
    Radians,
    Degrees,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,  ///< `atan(y, x)`
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,

    // Exponential (8.2).
    Pow,
    Exp,
    Log,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,

    // Common (8.3).
    Abs,
    Sign,
    Floor,
    Trunc,
    Round,
    RoundEven,
    Ceil,
    Fract,
    Mod,
    Modf,
    Min,
    Max,
    Clamp,
    Mix,
    MixSelect,  ///< `mix` with a bool selector.
    Step,
    SmoothStep,
    IsNan,
    IsInf,
    FloatBitsToInt,
    FloatBitsToUint,
    IntBitsToFloat,
    UintBitsToFloat,
    Fma,
    Frexp,
    Ldexp,

    // Packing and unpacking (8.4).
    PackUnorm2x16,
    PackSnorm2x16,
    PackUnorm4x8,
    PackSnorm4x8,
    UnpackUnorm2x16,
    UnpackSnorm2x16,
    UnpackUnorm4x8,
    UnpackSnorm4x8,
    PackHalf2x16,
    UnpackHalf2x16,
    PackDouble2x32,
    UnpackDouble2x32,

    // Geometric (8.5).
    Length,
    Distance,
    Dot,
    Cross,
    Normalize,
    FaceForward,
    Reflect,
    Refract,

    // Matrix (8.6).
    MatrixCompMult,
    OuterProduct,
    Transpose,
    Determinant,
    Inverse,

    // Vector relational (8.7).
    LessThan,
    LessThanEqual,
    GreaterThan,
    GreaterThanEqual,
    Equal,
    NotEqual,
    Any,
    All,
    Not,

    // Integer (8.8).
    UaddCarry,
    UsubBorrow,
    UmulExtended,
    ImulExtended,
    BitfieldExtract,
    BitfieldInsert,
    BitfieldReverse,
    BitCount,
    FindLsb,
    FindMsb,

    // Texture (8.9).
    TextureSize,
    TextureQueryLod,
    TextureQueryLevels,
    TextureSamples,
    Texture,
    TextureProj,
    TextureLod,
    TextureOffset,
    TextureProjOffset,
    TextureLodOffset,
    TextureProjLod,
    TextureProjLodOffset,
    TextureGrad,
    TextureGradOffset,
    TextureProjGrad,
    TextureProjGradOffset,
    TexelFetch,
    TexelFetchOffset,
    TextureGather,
    TextureGatherOffset,
    TextureGatherOffsets,

    // Atomic counter (8.10).
    AtomicCounterIncrement,
    AtomicCounterDecrement,
    AtomicCounter,
    AtomicCounterAdd,
    AtomicCounterSubtract,
    AtomicCounterMin,
    AtomicCounterMax,
    AtomicCounterAnd,
    AtomicCounterOr,
    AtomicCounterXor,
    AtomicCounterExchange,
    AtomicCounterCompSwap,

    // Atomic memory (8.11).
    AtomicAdd,
    AtomicMin,
    AtomicMax,
    AtomicAnd,
    AtomicOr,
    AtomicXor,
    AtomicExchange,
    AtomicCompSwap,

    // Image (8.12).
    ImageSize,
    ImageSamples,
    ImageLoad,
    ImageStore,
    ImageAtomicAdd,
    ImageAtomicMin,
    ImageAtomicMax,
    ImageAtomicAnd,
    ImageAtomicOr,
    ImageAtomicXor,
    ImageAtomicExchange,
    ImageAtomicCompSwap,

    // Geometry shader (8.13).
    EmitStreamVertex,
    EndStreamPrimitive,
    EmitVertex,
    EndPrimitive,

    // Fragment processing (8.14).
    DFdx,
    DFdy,
    DFdxFine,
    DFdyFine,
    DFdxCoarse,
    DFdyCoarse,
    Fwidth,
    FwidthFine,
    FwidthCoarse,
    InterpolateAtCentroid,
    InterpolateAtSample,
    InterpolateAtOffset,

    // Invocation and memory control (8.16, 8.17).
    Barrier,
    MemoryBarrier,
    MemoryBarrierAtomicCounter,
    MemoryBarrierBuffer,
    MemoryBarrierShared,
    MemoryBarrierImage,
    GroupMemoryBarrier,

    // Subpass input (8.18).
    SubpassLoad,

    // Invocation group (8.19).
    AnyInvocation,
    AllInvocations,
    AllInvocationsEqual,

    // Sized types.
    Reinterpret,  ///< The argument's bits as the result's type, with the first component lowest.
    IntegerDot,   ///< Of two vectors, or of two scalars that hold four bytes each. A third argument saturates.

    // Subgroups. A reduction or a rotation is clustered where it has the size of a cluster as its last argument.
    SubgroupBarrier,
    SubgroupMemoryBarrier,
    SubgroupMemoryBarrierBuffer,
    SubgroupMemoryBarrierShared,
    SubgroupMemoryBarrierImage,
    SubgroupElect,
    SubgroupAll,
    SubgroupAny,
    SubgroupAllEqual,
    SubgroupBroadcast,
    SubgroupBroadcastFirst,
    SubgroupBallot,
    SubgroupInverseBallot,
    SubgroupBallotBitExtract,
    SubgroupBallotFindLsb,
    SubgroupBallotFindMsb,
    SubgroupShuffle,
    SubgroupShuffleXor,
    SubgroupShuffleUp,
    SubgroupShuffleDown,
    SubgroupRotate,
    SubgroupQuadBroadcast,
    SubgroupQuadSwapHorizontal,
    SubgroupQuadSwapVertical,
    SubgroupQuadSwapDiagonal,
    SubgroupQuadAll,
    SubgroupQuadAny,
    SubgroupBallotBitCount,
    SubgroupAdd,
    SubgroupMul,
    SubgroupMin,
    SubgroupMax,
    SubgroupAnd,
    SubgroupOr,
    SubgroupXor,
    SubgroupBallotInclusiveBitCount,
    SubgroupInclusiveAdd,
    SubgroupInclusiveMul,
    SubgroupInclusiveMin,
    SubgroupInclusiveMax,
    SubgroupInclusiveAnd,
    SubgroupInclusiveOr,
    SubgroupInclusiveXor,
    SubgroupBallotExclusiveBitCount,
    SubgroupExclusiveAdd,
    SubgroupExclusiveMul,
    SubgroupExclusiveMin,
    SubgroupExclusiveMax,
    SubgroupExclusiveAnd,
    SubgroupExclusiveOr,
    SubgroupExclusiveXor,
    Ballot,
    ReadInvocation,
    ReadFirstInvocation,

    // Scoped atomics and barriers.
    AtomicLoad,
    AtomicStore,
    ImageAtomicLoad,
    ImageAtomicStore,
    ControlBarrier,
    ScopedMemoryBarrier,

    // Ray tracing and ray queries.

    // Task and mesh shaders.
    EmitMeshTasks,
    SetMeshOutputs,

    // Cooperative matrices.

    // Strings and inline SPIR-V.

    // The graphics pipeline's extensions.
    TextureClamp,
    TextureOffsetClamp,
    TextureGradClamp,
    TextureGradOffsetClamp,
    SparseTexture,
    SparseTextureLod,
    SparseTextureOffset,
    SparseTextureLodOffset,
    SparseTextureGrad,
    SparseTextureGradOffset,
    SparseTextureClamp,
    SparseTextureOffsetClamp,
    SparseTextureGradClamp,
    SparseTextureGradOffsetClamp,
    SparseTexelFetch,
    SparseTexelFetchOffset,
    SparseTextureGather,
    SparseTextureGatherOffset,
    SparseTextureGatherOffsets,
    SparseImageLoad,
    SparseTexelsResident,
    BeginInvocationInterlock,
    EndInvocationInterlock,
    IsHelperInvocation,
    Assume,
    Expect,
    SubgroupClock,
    RealtimeClock,

    Count,
};

constexpr unsigned intrinsic_count = static_cast<unsigned>(Intrinsic::Count);

}  // namespace sheen::front

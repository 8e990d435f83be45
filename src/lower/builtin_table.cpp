#include "lower/builtin_table.h"

#include <array>

namespace sheen::lower {
namespace {

using enum front::Intrinsic;
using Glsl = spirv::GlslStd450;
using spirv::Op;

/// The opcodes after the first are given only where they differ from it.
struct Row {
    front::Intrinsic intrinsic = {};
    Form form = Form::None;
    ir::Opcode for_float = Op::Nop;
    ir::Opcode for_signed = for_float;
    ir::Opcode for_unsigned = for_signed;
    ir::Opcode for_bool = for_float;
};

constexpr Row rows[] = {
    {Radians, Form::Plain, Glsl::Radians},
    {Degrees, Form::Plain, Glsl::Degrees},
    {Sin, Form::Plain, Glsl::Sin},
    {Cos, Form::Plain, Glsl::Cos},
    {Tan, Form::Plain, Glsl::Tan},
    {Asin, Form::Plain, Glsl::Asin},
    {Acos, Form::Plain, Glsl::Acos},
    {Atan, Form::Plain, Glsl::Atan},
    {Atan2, Form::Plain, Glsl::Atan2},
    {Sinh, Form::Plain, Glsl::Sinh},
    {Cosh, Form::Plain, Glsl::Cosh},
    {Tanh, Form::Plain, Glsl::Tanh},
    {Asinh, Form::Plain, Glsl::Asinh},
    {Acosh, Form::Plain, Glsl::Acosh},
    {Atanh, Form::Plain, Glsl::Atanh},
    {Pow, Form::Plain, Glsl::Pow},
    {Exp, Form::Plain, Glsl::Exp},
    {Log, Form::Plain, Glsl::Log},
    {Exp2, Form::Plain, Glsl::Exp2},
    {Log2, Form::Plain, Glsl::Log2},
    {Sqrt, Form::Plain, Glsl::Sqrt},
    {InverseSqrt, Form::Plain, Glsl::InverseSqrt},

    {Abs, Form::Plain, Glsl::FAbs, Glsl::SAbs},
    {Sign, Form::Plain, Glsl::FSign, Glsl::SSign},
    {Floor, Form::Plain, Glsl::Floor},
    {Trunc, Form::Plain, Glsl::Trunc},
    {Round, Form::Plain, Glsl::Round},
    {RoundEven, Form::Plain, Glsl::RoundEven},
    {Ceil, Form::Plain, Glsl::Ceil},
    {Fract, Form::Plain, Glsl::Fract},
    {Mod, Form::Splat, Op::FMod},
    {Modf, Form::Pair, Glsl::ModfStruct},
    {Min, Form::Splat, Glsl::FMin, Glsl::SMin, Glsl::UMin},
    {Max, Form::Splat, Glsl::FMax, Glsl::SMax, Glsl::UMax},
    {Clamp, Form::Splat, Glsl::FClamp, Glsl::SClamp, Glsl::UClamp},
    {Mix, Form::Splat, Glsl::FMix},
    {MixSelect, Form::Select},
    {Step, Form::Splat, Glsl::Step},
    {SmoothStep, Form::Splat, Glsl::SmoothStep},
    {IsNan, Form::Plain, Op::IsNan},
    {IsInf, Form::Plain, Op::IsInf},
    {FloatBitsToInt, Form::Plain, Op::Bitcast},
    {FloatBitsToUint, Form::Plain, Op::Bitcast},
    {IntBitsToFloat, Form::Plain, Op::Bitcast},
    {UintBitsToFloat, Form::Plain, Op::Bitcast},
    {Fma, Form::Plain, Glsl::Fma},
    {Frexp, Form::Pair, Glsl::FrexpStruct},
    {Ldexp, Form::Plain, Glsl::Ldexp},

    {PackUnorm2x16, Form::Plain, Glsl::PackUnorm2x16},
    {PackSnorm2x16, Form::Plain, Glsl::PackSnorm2x16},
    {PackUnorm4x8, Form::Plain, Glsl::PackUnorm4x8},
    {PackSnorm4x8, Form::Plain, Glsl::PackSnorm4x8},
    {UnpackUnorm2x16, Form::Plain, Glsl::UnpackUnorm2x16},
    {UnpackSnorm2x16, Form::Plain, Glsl::UnpackSnorm2x16},
    {UnpackUnorm4x8, Form::Plain, Glsl::UnpackUnorm4x8},
    {UnpackSnorm4x8, Form::Plain, Glsl::UnpackSnorm4x8},
    {PackHalf2x16, Form::Plain, Glsl::PackHalf2x16},
    {UnpackHalf2x16, Form::Plain, Glsl::UnpackHalf2x16},
    {PackDouble2x32, Form::Plain, Glsl::PackDouble2x32},
    {UnpackDouble2x32, Form::Plain, Glsl::UnpackDouble2x32},

    {Reinterpret, Form::Plain, Op::Bitcast},
    {IntegerDot, Form::IntegerDot},

    {Length, Form::Plain, Glsl::Length},
    {Distance, Form::Plain, Glsl::Distance},
    {Dot, Form::Dot, Op::Dot},
    {Cross, Form::Plain, Glsl::Cross},
    {Normalize, Form::Plain, Glsl::Normalize},
    {FaceForward, Form::Plain, Glsl::FaceForward},
    {Reflect, Form::Plain, Glsl::Reflect},
    {Refract, Form::Plain, Glsl::Refract},
    {MatrixCompMult, Form::PerColumn, Op::FMul},
    {OuterProduct, Form::Plain, Op::OuterProduct},
    {Transpose, Form::Plain, Op::Transpose},
    {Determinant, Form::Plain, Glsl::Determinant},
    {Inverse, Form::Plain, Glsl::MatrixInverse},

    {LessThan, Form::Plain, Op::FOrdLessThan, Op::SLessThan, Op::ULessThan},
    {LessThanEqual, Form::Plain, Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual},
    {GreaterThan, Form::Plain, Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan},
    {GreaterThanEqual, Form::Plain, Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual},
    {Equal, Form::Plain, Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual},
    {NotEqual, Form::Plain, Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual},
    {Any, Form::Plain, Op::Any},
    {All, Form::Plain, Op::All},
    {Not, Form::Plain, Op::LogicalNot},

    {UaddCarry, Form::Pair, Op::IAddCarry},
    {UsubBorrow, Form::Pair, Op::ISubBorrow},
    {UmulExtended, Form::Product, Op::UMulExtended},
    {ImulExtended, Form::Product, Op::SMulExtended},
    {BitfieldExtract, Form::Bits, Op::Nop, Op::BitFieldSExtract, Op::BitFieldUExtract},
    {BitfieldInsert, Form::Bits, Op::BitFieldInsert},
    {BitfieldReverse, Form::Bits, Op::BitReverse},
    {BitCount, Form::Bits, Op::BitCount},
    {FindLsb, Form::Bits, Glsl::FindILsb},
    {FindMsb, Form::Bits, Op::Nop, Glsl::FindSMsb, Glsl::FindUMsb},

    {TextureSize, Form::Query, Op::ImageQuerySize},
    {TextureQueryLod, Form::Query, Op::ImageQueryLod},
    {TextureQueryLevels, Form::Query, Op::ImageQueryLevels},
    {TextureSamples, Form::Query, Op::ImageQuerySamples},
    {Texture, Form::Lookup},
    {TextureProj, Form::Lookup},
    {TextureLod, Form::Lookup},
    {TextureOffset, Form::Lookup},
    {TextureProjOffset, Form::Lookup},
    {TextureLodOffset, Form::Lookup},
    {TextureProjLod, Form::Lookup},
    {TextureProjLodOffset, Form::Lookup},
    {TextureGrad, Form::Lookup},
    {TextureGradOffset, Form::Lookup},
    {TextureProjGrad, Form::Lookup},
    {TextureProjGradOffset, Form::Lookup},
    {TexelFetch, Form::Fetch},
    {TexelFetchOffset, Form::Fetch},
    {TextureGather, Form::Gather},
    {TextureGatherOffset, Form::Gather},
    {TextureGatherOffsets, Form::Gather},

    // The graphics pipeline's extensions.
    {TextureClamp, Form::Lookup},
    {TextureOffsetClamp, Form::Lookup},
    {TextureGradClamp, Form::Lookup},
    {TextureGradOffsetClamp, Form::Lookup},
    {SparseTexture, Form::Lookup},
    {SparseTextureLod, Form::Lookup},
    {SparseTextureOffset, Form::Lookup},
    {SparseTextureLodOffset, Form::Lookup},
    {SparseTextureGrad, Form::Lookup},
    {SparseTextureGradOffset, Form::Lookup},
    {SparseTextureClamp, Form::Lookup},
    {SparseTextureOffsetClamp, Form::Lookup},
    {SparseTextureGradClamp, Form::Lookup},
    {SparseTextureGradOffsetClamp, Form::Lookup},
    {SparseTexelFetch, Form::Fetch},
    {SparseTexelFetchOffset, Form::Fetch},
    {SparseTextureGather, Form::Gather},
    {SparseTextureGatherOffset, Form::Gather},
    {SparseTextureGatherOffsets, Form::Gather},
    {SparseImageLoad, Form::ImageLoad},
    {SparseTexelsResident, Form::Plain, Op::ImageSparseTexelsResident},
    {BeginInvocationInterlock, Form::Plain, Op::BeginInvocationInterlockEXT},
    {EndInvocationInterlock, Form::Plain, Op::EndInvocationInterlockEXT},
    {IsHelperInvocation, Form::Plain, Op::IsHelperInvocationEXT},
    {Assume, Form::Plain, Op::AssumeTrueKHR},
    {Expect, Form::Plain, Op::ExpectKHR},
    {SubgroupClock, Form::Clock},
    {RealtimeClock, Form::Clock},

    {AtomicCounterIncrement, Form::Atomic, Op::AtomicIIncrement},
    {AtomicCounterDecrement, Form::Atomic, Op::AtomicIDecrement},
    {AtomicCounter, Form::Atomic, Op::AtomicLoad},
    {AtomicCounterSubtract, Form::Atomic, Op::AtomicISub},
    {AtomicCounterAdd, Form::Atomic, Op::AtomicIAdd},
    {AtomicCounterMin, Form::Atomic, Op::AtomicUMin},
    {AtomicCounterMax, Form::Atomic, Op::AtomicUMax},
    {AtomicCounterAnd, Form::Atomic, Op::AtomicAnd},
    {AtomicCounterOr, Form::Atomic, Op::AtomicOr},
    {AtomicCounterXor, Form::Atomic, Op::AtomicXor},
    {AtomicCounterExchange, Form::Atomic, Op::AtomicExchange},
    {AtomicCounterCompSwap, Form::Atomic, Op::AtomicCompareExchange},

    {AtomicAdd, Form::Atomic, Op::AtomicFAddEXT, Op::AtomicIAdd},
    {AtomicMin, Form::Atomic, Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin},
    {AtomicMax, Form::Atomic, Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax},
    {AtomicAnd, Form::Atomic, Op::AtomicAnd},
    {AtomicOr, Form::Atomic, Op::AtomicOr},
    {AtomicXor, Form::Atomic, Op::AtomicXor},
    {AtomicExchange, Form::Atomic, Op::AtomicExchange},
    {AtomicCompSwap, Form::Atomic, Op::AtomicCompareExchange},

    {AtomicLoad, Form::Atomic, Op::AtomicLoad},
    {AtomicStore, Form::Atomic, Op::AtomicStore},
    {ImageAtomicLoad, Form::Atomic, Op::AtomicLoad},
    {ImageAtomicStore, Form::Atomic, Op::AtomicStore},
    {ControlBarrier, Form::ScopedBarrier, Op::ControlBarrier},
    {ScopedMemoryBarrier, Form::ScopedBarrier, Op::MemoryBarrier},

    {SubgroupBarrier, Form::Barrier},
    {SubgroupMemoryBarrier, Form::Barrier},
    {SubgroupMemoryBarrierBuffer, Form::Barrier},
    {SubgroupMemoryBarrierShared, Form::Barrier},
    {SubgroupMemoryBarrierImage, Form::Barrier},
    {SubgroupElect, Form::Subgroup, Op::GroupNonUniformElect},
    {SubgroupAll, Form::Subgroup, Op::GroupNonUniformAll},
    {SubgroupAny, Form::Subgroup, Op::GroupNonUniformAny},
    {SubgroupAllEqual, Form::Subgroup, Op::GroupNonUniformAllEqual},
    {SubgroupBroadcast, Form::Subgroup, Op::GroupNonUniformBroadcast},
    {SubgroupBroadcastFirst, Form::Subgroup, Op::GroupNonUniformBroadcastFirst},
    {SubgroupBallot, Form::Subgroup, Op::GroupNonUniformBallot},
    {SubgroupInverseBallot, Form::Subgroup, Op::GroupNonUniformInverseBallot},
    {SubgroupBallotBitExtract, Form::Subgroup, Op::GroupNonUniformBallotBitExtract},
    {SubgroupBallotFindLsb, Form::Subgroup, Op::GroupNonUniformBallotFindLSB},
    {SubgroupBallotFindMsb, Form::Subgroup, Op::GroupNonUniformBallotFindMSB},
    {SubgroupShuffle, Form::Subgroup, Op::GroupNonUniformShuffle},
    {SubgroupShuffleXor, Form::Subgroup, Op::GroupNonUniformShuffleXor},
    {SubgroupShuffleUp, Form::Subgroup, Op::GroupNonUniformShuffleUp},
    {SubgroupShuffleDown, Form::Subgroup, Op::GroupNonUniformShuffleDown},
    {SubgroupRotate, Form::Subgroup, Op::GroupNonUniformRotateKHR},
    {SubgroupQuadBroadcast, Form::Subgroup, Op::GroupNonUniformQuadBroadcast},
    {SubgroupQuadSwapHorizontal, Form::QuadSwap, Op::GroupNonUniformQuadSwap},
    {SubgroupQuadSwapVertical, Form::QuadSwap, Op::GroupNonUniformQuadSwap},
    {SubgroupQuadSwapDiagonal, Form::QuadSwap, Op::GroupNonUniformQuadSwap},
    {SubgroupQuadAll, Form::Plain, Op::GroupNonUniformQuadAllKHR},
    {SubgroupQuadAny, Form::Plain, Op::GroupNonUniformQuadAnyKHR},
    {SubgroupBallotBitCount, Form::Reduce, Op::GroupNonUniformBallotBitCount},
    {SubgroupAdd, Form::Reduce, Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd},
    {SubgroupMul, Form::Reduce, Op::GroupNonUniformFMul, Op::GroupNonUniformIMul},
    {SubgroupMin, Form::Reduce, Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin},
    {SubgroupMax, Form::Reduce, Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax},
    {SubgroupAnd, Form::Reduce, Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseAnd,
     Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformLogicalAnd},
    {SubgroupOr, Form::Reduce, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr,
     Op::GroupNonUniformLogicalOr},
    {SubgroupXor, Form::Reduce, Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformBitwiseXor,
     Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformLogicalXor},
    {SubgroupBallotInclusiveBitCount, Form::InclusiveScan, Op::GroupNonUniformBallotBitCount},
    {SubgroupInclusiveAdd, Form::InclusiveScan, Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd},
    {SubgroupInclusiveMul, Form::InclusiveScan, Op::GroupNonUniformFMul, Op::GroupNonUniformIMul},
    {SubgroupInclusiveMin, Form::InclusiveScan, Op::GroupNonUniformFMin, Op::GroupNonUniformSMin,
     Op::GroupNonUniformUMin},
    {SubgroupInclusiveMax, Form::InclusiveScan, Op::GroupNonUniformFMax, Op::GroupNonUniformSMax,
     Op::GroupNonUniformUMax},
    {SubgroupInclusiveAnd, Form::InclusiveScan, Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseAnd,
     Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformLogicalAnd},
    {SubgroupInclusiveOr, Form::InclusiveScan, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr,
     Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformLogicalOr},
    {SubgroupInclusiveXor, Form::InclusiveScan, Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformBitwiseXor,
     Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformLogicalXor},
    {SubgroupBallotExclusiveBitCount, Form::ExclusiveScan, Op::GroupNonUniformBallotBitCount},
    {SubgroupExclusiveAdd, Form::ExclusiveScan, Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd},
    {SubgroupExclusiveMul, Form::ExclusiveScan, Op::GroupNonUniformFMul, Op::GroupNonUniformIMul},
    {SubgroupExclusiveMin, Form::ExclusiveScan, Op::GroupNonUniformFMin, Op::GroupNonUniformSMin,
     Op::GroupNonUniformUMin},
    {SubgroupExclusiveMax, Form::ExclusiveScan, Op::GroupNonUniformFMax, Op::GroupNonUniformSMax,
     Op::GroupNonUniformUMax},
    {SubgroupExclusiveAnd, Form::ExclusiveScan, Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseAnd,
     Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformLogicalAnd},
    {SubgroupExclusiveOr, Form::ExclusiveScan, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr,
     Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformLogicalOr},
    {SubgroupExclusiveXor, Form::ExclusiveScan, Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformBitwiseXor,
     Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformLogicalXor},
    {Ballot, Form::Ballot},
    {ReadInvocation, Form::PerComponent, Op::SubgroupReadInvocationKHR},
    {ReadFirstInvocation, Form::PerComponent, Op::SubgroupFirstInvocationKHR},

    {ImageSize, Form::Query, Op::ImageQuerySize},
    {ImageSamples, Form::Query, Op::ImageQuerySamples},
    {ImageLoad, Form::ImageLoad},
    {ImageStore, Form::ImageStore},
    {ImageAtomicAdd, Form::Atomic, Op::AtomicFAddEXT, Op::AtomicIAdd},
    {ImageAtomicMin, Form::Atomic, Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin},
    {ImageAtomicMax, Form::Atomic, Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax},
    {ImageAtomicAnd, Form::Atomic, Op::AtomicAnd},
    {ImageAtomicOr, Form::Atomic, Op::AtomicOr},
    {ImageAtomicXor, Form::Atomic, Op::AtomicXor},
    {ImageAtomicExchange, Form::Atomic, Op::AtomicExchange},
    {ImageAtomicCompSwap, Form::Atomic, Op::AtomicCompareExchange},

    {EmitStreamVertex, Form::Plain, Op::EmitStreamVertex},
    {EndStreamPrimitive, Form::Plain, Op::EndStreamPrimitive},
    {EmitMeshTasks, Form::MeshLaunch, Op::EmitMeshTasksEXT},
    {SetMeshOutputs, Form::Plain, Op::SetMeshOutputsEXT},
    {EmitVertex, Form::Plain, Op::EmitVertex},
    {EndPrimitive, Form::Plain, Op::EndPrimitive},
    {DFdx, Form::Plain, Op::DPdx},
    {DFdy, Form::Plain, Op::DPdy},
    {DFdxFine, Form::Plain, Op::DPdxFine},
    {DFdyFine, Form::Plain, Op::DPdyFine},
    {DFdxCoarse, Form::Plain, Op::DPdxCoarse},
    {DFdyCoarse, Form::Plain, Op::DPdyCoarse},
    {Fwidth, Form::Plain, Op::Fwidth},
    {FwidthFine, Form::Plain, Op::FwidthFine},
    {FwidthCoarse, Form::Plain, Op::FwidthCoarse},
    {InterpolateAtCentroid, Form::Interpolation, Glsl::InterpolateAtCentroid},
    {InterpolateAtSample, Form::Interpolation, Glsl::InterpolateAtSample},
    {InterpolateAtOffset, Form::Interpolation, Glsl::InterpolateAtOffset},

    {Barrier, Form::Barrier},
    {MemoryBarrier, Form::Barrier},
    {MemoryBarrierAtomicCounter, Form::Barrier},
    {MemoryBarrierBuffer, Form::Barrier},
    {MemoryBarrierShared, Form::Barrier},
    {MemoryBarrierImage, Form::Barrier},
    {GroupMemoryBarrier, Form::Barrier},
    {SubpassLoad, Form::ImageLoad},

    {TraceRay, Form::RayData, Op::TraceRayKHR},
    {ExecuteCallable, Form::RayData, Op::ExecuteCallableKHR},
    {ReportIntersection, Form::Plain, Op::ReportIntersectionKHR},
    {RayQueryInitialize, Form::Plain, Op::RayQueryInitializeKHR},
    {RayQueryProceed, Form::Plain, Op::RayQueryProceedKHR},
    {RayQueryTerminate, Form::Plain, Op::RayQueryTerminateKHR},
    {RayQueryGenerateIntersection, Form::Plain, Op::RayQueryGenerateIntersectionKHR},
    {RayQueryConfirmIntersection, Form::Plain, Op::RayQueryConfirmIntersectionKHR},
    {RayQueryRayTMin, Form::Plain, Op::RayQueryGetRayTMinKHR},
    {RayQueryRayFlags, Form::Plain, Op::RayQueryGetRayFlagsKHR},
    {RayQueryWorldRayOrigin, Form::Plain, Op::RayQueryGetWorldRayOriginKHR},
    {RayQueryWorldRayDirection, Form::Plain, Op::RayQueryGetWorldRayDirectionKHR},
    {RayQueryCandidateBoxOpaque, Form::Plain, Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR},
    {RayQueryType, Form::RayQuery, Op::RayQueryGetIntersectionTypeKHR},
    {RayQueryT, Form::RayQuery, Op::RayQueryGetIntersectionTKHR},
    {RayQueryInstanceCustomIndex, Form::RayQuery, Op::RayQueryGetIntersectionInstanceCustomIndexKHR},
    {RayQueryInstanceId, Form::RayQuery, Op::RayQueryGetIntersectionInstanceIdKHR},
    {RayQueryRecordOffset, Form::RayQuery, Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR},
    {RayQueryGeometryIndex, Form::RayQuery, Op::RayQueryGetIntersectionGeometryIndexKHR},
    {RayQueryPrimitiveIndex, Form::RayQuery, Op::RayQueryGetIntersectionPrimitiveIndexKHR},
    {RayQueryBarycentrics, Form::RayQuery, Op::RayQueryGetIntersectionBarycentricsKHR},
    {RayQueryFrontFace, Form::RayQuery, Op::RayQueryGetIntersectionFrontFaceKHR},
    {RayQueryObjectRayDirection, Form::RayQuery, Op::RayQueryGetIntersectionObjectRayDirectionKHR},
    {RayQueryObjectRayOrigin, Form::RayQuery, Op::RayQueryGetIntersectionObjectRayOriginKHR},
    {RayQueryObjectToWorld, Form::RayQuery, Op::RayQueryGetIntersectionObjectToWorldKHR},
    {RayQueryWorldToObject, Form::RayQuery, Op::RayQueryGetIntersectionWorldToObjectKHR},
    {RayQueryVertexPositions, Form::RayQuery, Op::RayQueryGetIntersectionTriangleVertexPositionsKHR},

    {AnyInvocation, Form::Plain, Op::SubgroupAnyKHR},
    {AllInvocations, Form::Plain, Op::SubgroupAllKHR},
    {AllInvocationsEqual, Form::Plain, Op::SubgroupAllEqualKHR},
};

constexpr std::array<Row, front::intrinsic_count> sort_rows() {
    std::array<Row, front::intrinsic_count> sorted = {};
    for (const Row& row : rows) {
        sorted[static_cast<size_t>(row.intrinsic)] = row;
    }
    return sorted;
}

constexpr std::array<Row, front::intrinsic_count> table = sort_rows();

constexpr bool is_complete() {
    for (const Row& row : table) {
        if (row.form == Form::None) {
            return false;
        }
    }
    return std::size(rows) == table.size();
}

static_assert(is_complete(), "each intrinsic needs one row");

}  // namespace

Recipe recipe_for(front::Intrinsic intrinsic, ScalarKind scalar) {
    const Row& row = table[static_cast<size_t>(intrinsic)];
    if (is_float(scalar)) {
        return {row.form, row.for_float};
    }
    if (scalar == ScalarKind::Bool) {
        return {row.form, row.for_bool};
    }
    return {row.form, is_signed_integer(scalar) ? row.for_signed : row.for_unsigned};
}

}  // namespace sheen::lower

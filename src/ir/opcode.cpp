#include "ir/opcode.h"

#include <array>
#include <cstddef>

#include "base/fixed_text.h"
#include "spirv/grammar/grammar.h"

namespace sheen::ir {
namespace {

using spirv::GlslStd450;
using spirv::Op;

constexpr Effects pure = {};
constexpr Effects arithmetic = {Effect::Contracts};
constexpr Effects reads = {Effect::Reads};
constexpr Effects writes = {Effect::Writes};
constexpr Effects reads_and_writes = {Effect::Reads, Effect::Writes};
constexpr Effects convergent = {Effect::Convergent};
constexpr Effects reads_together = {Effect::Reads, Effect::Convergent};
constexpr Effects writes_together = {Effect::Writes, Effect::Convergent};
constexpr Effects region = {Effect::Region};
constexpr Effects terminates = {Effect::Terminates};
constexpr Effects unknown = {Effect::Reads, Effect::Writes, Effect::Convergent};

/// The opcodes from `first` to `last`.
struct Row {
    Opcode first;
    Opcode last;
    Effects effects;
};

// A later row overrides an earlier one. What orders memory, or runs other shaders, has no row: barriers, interlocks,
// the emission of vertices, tracing and demotion. A sampled image cannot change while a shader runs.
constexpr Row rows[] = {
    {Op::Undef, Op::Undef, pure},
    {Op::ConstantNull, Op::ConstantNull, pure},
    {Op::ImageTexelPointer, Op::ImageTexelPointer, pure},
    {Op::Load, Op::Load, reads},
    {Op::Store, Op::Store, writes},
    {Op::CopyMemory, Op::CopyMemorySized, reads_and_writes},
    {Op::AccessChain, Op::InBoundsPtrAccessChain, pure},
    {Op::VectorExtractDynamic, Op::Transpose, pure},
    {Op::SampledImage, Op::ImageQuerySamples, pure},
    {Op::ImageSampleImplicitLod, Op::ImageSampleImplicitLod, convergent},
    {Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefImplicitLod, convergent},
    {Op::ImageSampleProjImplicitLod, Op::ImageSampleProjImplicitLod, convergent},
    {Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefImplicitLod, convergent},
    {Op::ImageQueryLod, Op::ImageQueryLod, convergent},
    {Op::ImageRead, Op::ImageRead, reads},
    {Op::ImageWrite, Op::ImageWrite, writes},
    {Op::ConvertFToU, Op::BitCount, pure},
    {Op::FNegate, Op::FNegate, arithmetic},
    {Op::FAdd, Op::FAdd, arithmetic},
    {Op::FSub, Op::FSub, arithmetic},
    {Op::FMul, Op::FMul, arithmetic},
    {Op::FDiv, Op::FDiv, arithmetic},
    {Op::FRem, Op::Dot, arithmetic},
    {Op::DPdx, Op::FwidthCoarse, convergent},
    {Op::AtomicLoad, Op::AtomicXor, reads_and_writes},
    {Op::Kill, Op::Unreachable, terminates},
    {Op::GroupAll, Op::GroupSMax, convergent},
    {Op::ImageSparseSampleImplicitLod, Op::ImageSparseTexelsResident, pure},
    {Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleImplicitLod, convergent},
    {Op::ImageSparseSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod, convergent},
    {Op::ImageSparseSampleProjImplicitLod, Op::ImageSparseSampleProjImplicitLod, convergent},
    {Op::ImageSparseSampleProjDrefImplicitLod, Op::ImageSparseSampleProjDrefImplicitLod, convergent},
    {Op::ImageSparseRead, Op::ImageSparseRead, reads},
    {Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap, convergent},
    {Op::CopyLogical, Op::PtrDiff, pure},

    {Op::ColorAttachmentReadEXT, Op::StencilAttachmentReadEXT, reads},
    {Op::TerminateInvocation, Op::TerminateInvocation, terminates},
    {Op::SubgroupBallotKHR, Op::SubgroupFirstInvocationKHR, convergent},
    {Op::FmaKHR, Op::FmaKHR, arithmetic},
    {Op::SubgroupAllKHR, Op::SubgroupReadInvocationKHR, convergent},
    {Op::ConvertUToAccelerationStructureKHR, Op::ConvertUToAccelerationStructureKHR, pure},
    {Op::IgnoreIntersectionKHR, Op::TerminateRayKHR, terminates},
    {Op::SDot, Op::SUDotAccSat, pure},
    {Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixLoadKHR, reads_together},
    {Op::CooperativeMatrixStoreKHR, Op::CooperativeMatrixStoreKHR, writes_together},
    {Op::CooperativeMatrixMulAddKHR, Op::CooperativeMatrixMulAddKHR, convergent},
    {Op::CooperativeMatrixLengthKHR, Op::CooperativeMatrixLengthKHR, pure},
    {Op::CompositeConstructReplicateEXT, Op::CompositeConstructReplicateEXT, pure},
    {Op::RayQueryInitializeKHR, Op::RayQueryProceedKHR, reads_and_writes},
    {Op::RayQueryGetIntersectionTypeKHR, Op::RayQueryGetIntersectionTypeKHR, reads},
    {Op::GroupIAddNonUniformAMD, Op::GroupSMaxNonUniformAMD, convergent},
    {Op::FragmentMaskFetchAMD, Op::FragmentFetchAMD, pure},
    // Two readings of a clock differ, and keep their order.
    {Op::ReadClockKHR, Op::ReadClockKHR, reads_and_writes},
    {Op::GroupNonUniformQuadAllKHR, Op::GroupNonUniformQuadAnyKHR, convergent},
    {Op::AbortKHR, Op::AbortKHR, terminates},
    {Op::ImageSampleFootprintNV, Op::ImageSampleFootprintNV, convergent},
    {Op::CooperativeMatrixConvertNV, Op::CooperativeMatrixConvertNV, convergent},
    {Op::EmitMeshTasksEXT, Op::EmitMeshTasksEXT, terminates},
    {Op::GroupNonUniformPartitionNV, Op::GroupNonUniformPartitionNV, convergent},
    {Op::RayQueryGetIntersectionTriangleVertexPositionsKHR, Op::RayQueryGetIntersectionTriangleVertexPositionsKHR,
     reads},
    {Op::CooperativeMatrixStoreTensorNV, Op::CooperativeMatrixStoreTensorNV, writes_together},
    {Op::CreateTensorLayoutNV, Op::TensorViewSetStrideNV, pure},
    {Op::IsHelperInvocationEXT, Op::IsHelperInvocationEXT, reads},
    {Op::TensorViewSetClipNV, Op::TensorLayoutSetBlockSizeNV, pure},
    {Op::CooperativeMatrixTransposeNV, Op::CooperativeMatrixTransposeNV, convergent},
    {Op::AtomicFMinEXT, Op::AtomicFMaxEXT, reads_and_writes},
    {Op::ExpectKHR, Op::ExpectKHR, pure},
    {Op::RayQueryGetRayTMinKHR, Op::RayQueryGetIntersectionWorldToObjectKHR, reads},
    {Op::AtomicFAddEXT, Op::AtomicFAddEXT, reads_and_writes},
    {Op::GroupIMulKHR, Op::GroupLogicalXorKHR, convergent},

    {GlslStd450::Round, GlslStd450::NClamp, pure},
    {GlslStd450::Fma, GlslStd450::Fma, arithmetic},
    {GlslStd450::Modf, GlslStd450::Modf, writes},
    {GlslStd450::Frexp, GlslStd450::Frexp, writes},
    {GlslStd450::InterpolateAtCentroid, GlslStd450::InterpolateAtOffset, reads_together},

    {Native::Constant, Native::Alias, pure},
    {Native::Declare, Native::Declare, writes},
    {Native::If, Native::Breakable, region},
    {Native::Exit, Native::NextIf, terminates},
    {Native::Construct, Native::Spelled, pure},
    {Native::PerColumn, Native::PerColumn, arithmetic},
    {Native::StoreSwizzle, Native::StoreSwizzle, writes},
};

[[gnu::noinline]] Effects search_rows(unsigned code) {
    Effects effects = unknown;
    for (const Row& row : rows) {
        if (row.first.code() <= code && code <= row.last.code()) {
            effects = row.effects;
        }
    }
    return effects;
}

/// The rows spread out by `OpcodePlace`, so that only the opcodes of extensions need a search.
constexpr auto effects_by_place = [] {
    std::array<Effects, OpcodePlace::unshared_count> table;
    table.fill(unknown);
    for (const Row& row : rows) {
        const unsigned last = OpcodePlace(row.last).index();
        for (unsigned place = OpcodePlace(row.first).index(); place <= last && place < table.size(); ++place) {
            table[place] = row.effects;
        }
    }
    return table;
}();

constexpr FixedText<23> native_names[] = {
    "None",
    "Constant",
    "ConstantComposite",
    "SpecializationConstant",
    "Variable",
    "Declare",
    "Parameter",
    "Result",
    "Alias",
    "Call",
    "Inline",
    "InlineExtended",
    "If",
    "Switch",
    "Loop",
    "Breakable",
    "Exit",
    "Next",
    "NextIf",
    "Construct",
    "PerColumn",
    "Equal",
    "StoreSwizzle",
    "Relayout",
    "Spelled",
};
static_assert(std::size(native_names) == static_cast<size_t>(Native::Spelled) + 1);

}  // namespace

Effects effects_of(Opcode opcode) {
    const unsigned place = OpcodePlace(opcode).index();
    return place < effects_by_place.size() ? effects_by_place[place] : search_rows(opcode.code());
}

std::string_view name_of(Opcode opcode) {
    if (opcode.is_spirv()) {
        return spirv::instruction_info(opcode.as_spirv()).name.view().substr(std::string_view("Op").size());
    }
    if (opcode.is_glsl()) {
        const auto number = static_cast<uint32_t>(opcode.as_glsl());
        return spirv::find_extended_instruction(spirv::ExtendedSet::GlslStd450, number)->name.view();
    }
    return native_names[static_cast<size_t>(opcode.as_native())].view();
}

}  // namespace sheen::ir

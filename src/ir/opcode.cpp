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
constexpr Effects region = {Effect::Region};
constexpr Effects terminates = {Effect::Terminates};
constexpr Effects unknown = {Effect::Reads, Effect::Writes, Effect::Convergent};

/// The opcodes from `first` to `last`.
struct Row {
    Opcode first;
    Opcode last;
    Effects effects;
};

// A later row overrides an earlier one.
constexpr Row rows[] = {
    {Op::Undef, Op::Undef, pure},
    {Op::ImageTexelPointer, Op::ImageTexelPointer, pure},
    {Op::Load, Op::Load, reads},
    {Op::Store, Op::Store, writes},
    {Op::CopyMemory, Op::CopyMemory, reads_and_writes},
    {Op::AccessChain, Op::InBoundsAccessChain, pure},
    {Op::ArrayLength, Op::ArrayLength, pure},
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
    {Op::SDot, Op::SUDotAccSat, pure},
    {Op::CopyLogical, Op::CopyLogical, pure},
    {Op::TerminateInvocation, Op::TerminateInvocation, terminates},
    {Op::IgnoreIntersectionKHR, Op::TerminateRayKHR, terminates},
    {Op::EmitMeshTasksEXT, Op::EmitMeshTasksEXT, terminates},

    {GlslStd450::Round, GlslStd450::NClamp, pure},
    {GlslStd450::Fma, GlslStd450::Fma, arithmetic},
    {GlslStd450::Modf, GlslStd450::Modf, writes},
    {GlslStd450::Frexp, GlslStd450::Frexp, writes},
    {GlslStd450::InterpolateAtCentroid, GlslStd450::InterpolateAtOffset, {Effect::Reads, Effect::Convergent}},

    {Native::Constant, Native::Alias, pure},
    {Native::Declare, Native::Declare, writes},
    {Native::If, Native::Breakable, region},
    {Native::Exit, Native::NextIf, terminates},
    {Native::Construct, Native::Relayout, pure},
    {Native::PerColumn, Native::PerColumn, arithmetic},
    {Native::StoreSwizzle, Native::StoreSwizzle, writes},
};

constexpr Effects search_rows(unsigned code) {
    Effects effects = unknown;
    for (const Row& row : rows) {
        if (row.first.code() <= code && code <= row.last.code()) {
            effects = row.effects;
        }
    }
    return effects;
}

/// The rows spread out for `Count` opcodes from `first`, so that the common ones need no search.
template <size_t Count>
constexpr std::array<Effects, Count> tabulate(Opcode first) {
    std::array<Effects, Count> table;
    for (unsigned index = 0; index < Count; ++index) {
        table[index] = search_rows(first.code() + index);
    }
    return table;
}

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
};
static_assert(std::size(native_names) == static_cast<size_t>(Native::Relayout) + 1);

constexpr auto core_effects = tabulate<256>(Op::Nop);
constexpr auto native_effects = tabulate<std::size(native_names)>(Native::None);

}  // namespace

Effects effects_of(Opcode opcode) {
    if (opcode.code() < core_effects.size()) {
        return core_effects[opcode.code()];
    }
    if (opcode.as_native() != Native::None) {
        return native_effects[static_cast<size_t>(opcode.as_native())];
    }
    return search_rows(opcode.code());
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

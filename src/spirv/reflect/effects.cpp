#include "spirv/reflect/effects.h"

#include "spirv/grammar/generated/extended_enums.h"

namespace sheen::spirv::reflect {
namespace {

AccessBits effect_of_extended(const ModuleView& module, const Instruction& instruction) {
    const auto opcode = instruction.word_as<GlslStd450>(4);
    const bool has_output = opcode == GlslStd450::Modf || opcode == GlslStd450::Frexp;
    return has_output && module.extended_set(instruction.word(3)) == ExtendedSet::GlslStd450 ? writes : reads;
}

}  // namespace

AccessBits effect_on_operand(const ModuleView& module, const InstructionInfo& info, const Instruction& instruction,
                             size_t at) {
    switch (instruction.op) {
        case Op::Phi:
        case Op::Select:
        case Op::Bitcast:
        case Op::ConvertPtrToU:
        case Op::CopyLogical:
        case Op::CompositeConstruct:
        case Op::CompositeExtract:
        case Op::CompositeInsert:
        case Op::Variable:
        case Op::SampledImage:
        case Op::Image:
        case Op::ImageTexelPointer:
        case Op::UntypedImageTexelPointerEXT:
        case Op::RawAccessChainNV:
        case Op::UntypedAccessChainKHR:
        case Op::UntypedInBoundsAccessChainKHR:
        case Op::UntypedPtrAccessChainKHR:
        case Op::UntypedInBoundsPtrAccessChainKHR:
        case Op::PtrEqual:
        case Op::PtrNotEqual:
        case Op::PtrDiff:
            return 0;
        case Op::ImageQueryFormat:
        case Op::ImageQueryOrder:
        case Op::ImageQuerySizeLod:
        case Op::ImageQuerySize:
        case Op::ImageQueryLod:
        case Op::ImageQueryLevels:
        case Op::ImageQuerySamples:
        case Op::TensorQuerySizeARM:
        case Op::UntypedArrayLengthKHR:
        case Op::UntypedPrefetchKHR:
            return uses;
        case Op::ImageWrite:
        case Op::TensorWriteARM:
        case Op::AtomicStore:
        case Op::AtomicFlagClear:
        case Op::CooperativeMatrixStoreKHR:
        case Op::CooperativeMatrixStoreNV:
        case Op::CooperativeMatrixStoreTensorNV:
        case Op::CooperativeVectorStoreNV:
            return at == 1 ? writes : reads;
        case Op::CooperativeVectorOuterProductAccumulateNV:
        case Op::CooperativeVectorReduceSumAccumulateNV:
            return reads | writes;
        case Op::AtomicLoad:
            return reads;
        case Op::ExtInst:
        case Op::ExtInstWithForwardRefsKHR:
            return effect_of_extended(module, instruction);
        default:
            return info.instruction_class == InstructionClass::Atomic ? reads | writes : reads;
    }
}

}  // namespace sheen::spirv::reflect

#include "spirv/binary/opcode_kinds.h"

#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
bool declares_by_name(Op op, std::string_view prefix) {
    const InstructionInfo* info = find_instruction(static_cast<uint32_t>(op));
    return info != nullptr && info->has_result && info->name.view().starts_with(prefix);
}

bool declares_constant_by_name(Op op) {
    return declares_by_name(op, "OpConstant") || is_specialization_constant(op) || op == Op::GraphConstantARM;
}

bool is_specialization_operation(Op op) {
    switch (op) {
        case Op::AccessChain:
        case Op::InBoundsAccessChain:
        case Op::PtrAccessChain:
        case Op::InBoundsPtrAccessChain:
        case Op::VectorShuffle:
        case Op::CompositeExtract:
        case Op::CompositeInsert:
        case Op::ConvertUToPtr:
        case Op::PtrCastToGeneric:
        case Op::GenericCastToPtr:
        case Op::Bitcast:
        case Op::CooperativeMatrixLengthKHR:
        case Op::CooperativeMatrixLengthNV:
            return true;
        default:
            return is_within(op, Op::ConvertFToU, Op::ConvertPtrToU) || is_within(op, Op::SNegate, Op::FMod) ||
                   is_within(op, Op::LogicalEqual, Op::SLessThanEqual) || is_within(op, Op::ShiftRightLogical, Op::Not);
    }
}

}  // namespace sheen::spirv

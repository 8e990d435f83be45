#include "spirv/binary/opcode_kinds.h"

#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace {

bool is_within(Op op, Op first, Op last) {
    return op >= first && op <= last;
}

/// The grammar's classes leave out what extensions add, but the names tell.
bool declares(Op op, std::string_view prefix) {
    const InstructionInfo* info = find_instruction(static_cast<uint32_t>(op));
    return info != nullptr && info->has_result && info->name.view().starts_with(prefix);
}

}  // namespace

bool is_type_declaration(Op op) {
    return op < Op::TypePipeStorage ? is_within(op, Op::TypeVoid, Op::TypePipe) : declares(op, "OpType");
}

bool is_specialization_constant(Op op) {
    return op < Op::TypePipeStorage ? is_within(op, Op::SpecConstantTrue, Op::SpecConstantOp)
                                    : declares(op, "OpSpecConstant");
}

bool is_constant_declaration(Op op) {
    if (op < Op::TypePipeStorage) {
        return is_within(op, Op::ConstantTrue, Op::SpecConstantOp);
    }
    return declares(op, "OpConstant") || declares(op, "OpSpecConstant") || op == Op::GraphConstantARM;
}

bool is_terminator(Op op) {
    return is_within(op, Op::Branch, Op::Unreachable) || op == Op::TerminateInvocation ||
           op == Op::IgnoreIntersectionKHR || op == Op::TerminateRayKHR || op == Op::EmitMeshTasksEXT ||
           op == Op::AbortKHR;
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

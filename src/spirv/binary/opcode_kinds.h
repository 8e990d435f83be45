#pragma once

#include <string_view>

#include "spirv/grammar/generated/enums.h"

// Families of opcodes that the specification names and the grammar does not mark.

namespace sheen::spirv {

constexpr bool is_within(Op op, Op first, Op last) {
    return op >= first && op <= last;
}

/// The grammar's classes leave out what extensions add, but the names tell.
bool declares_by_name(Op op, std::string_view prefix);

/// Declares a type and has a result. `OpTypeForwardPointer` does not.
constexpr bool is_type_declaration(Op op) {
    return op < Op::TypePipeStorage ? is_within(op, Op::TypeVoid, Op::TypePipe) : declares_by_name(op, "OpType");
}

inline bool is_specialization_constant(Op op) {
    return op < Op::TypePipeStorage ? is_within(op, Op::SpecConstantTrue, Op::SpecConstantOp)
                                    : declares_by_name(op, "OpSpecConstant");
}

bool declares_constant_by_name(Op op);

/// A constant instruction, specialization constants included. `OpUndef` is not one.
constexpr bool is_constant_declaration(Op op) {
    return op < Op::TypePipeStorage ? is_within(op, Op::ConstantTrue, Op::SpecConstantOp)
                                    : declares_constant_by_name(op);
}

constexpr bool is_variable(Op op) {
    return op == Op::Variable || op == Op::UntypedVariableKHR;
}

constexpr bool is_extended_instruction(Op op) {
    return op == Op::ExtInst || op == Op::ExtInstWithForwardRefsKHR;
}

/// Ends a block.
constexpr bool is_terminator(Op op) {
    if (op < Op::TerminateInvocation) {
        return is_within(op, Op::Branch, Op::Unreachable);
    }
    return op == Op::TerminateInvocation || op == Op::IgnoreIntersectionKHR || op == Op::TerminateRayKHR ||
           op == Op::EmitMeshTasksEXT || op == Op::AbortKHR;
}

/// May be the operation of an `OpSpecConstantOp`, given the right capability.
bool is_specialization_operation(Op op);

}  // namespace sheen::spirv

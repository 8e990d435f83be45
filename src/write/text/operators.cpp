#include "write/text/operators.h"

#include <array>

#include "eval/convert.h"
#include "passes/analysis/uses.h"

namespace sheen::write::text {
namespace {

using spirv::Op;

constexpr Op opposites[][2] = {
    {Op::LogicalEqual, Op::LogicalNotEqual}, {Op::IEqual, Op::INotEqual},
    {Op::FOrdEqual, Op::FUnordNotEqual},     {Op::SLessThan, Op::SGreaterThanEqual},
    {Op::SGreaterThan, Op::SLessThanEqual},  {Op::ULessThan, Op::UGreaterThanEqual},
    {Op::UGreaterThan, Op::ULessThanEqual},
};

/// The constant that every component of `value` is, or none.
ir::ValueId uniform_constant(const ir::Module& module, ir::ValueId value) {
    if (module[value].opcode == ir::Native::ConstantComposite) {
        return passes::splatted_scalar(module, value);
    }
    return module[value].opcode == ir::Native::Constant ? value : ir::ValueId();
}

constexpr BinaryOperator comparison(Op opcode) {
    switch (opcode) {
        case Op::LogicalEqual:
        case Op::IEqual:
        case Op::FOrdEqual:
            return {" == ", Precedence::Equality};
        case Op::LogicalNotEqual:
        case Op::INotEqual:
        case Op::FUnordNotEqual:
            return {" != ", Precedence::Equality};
        case Op::SLessThan:
        case Op::ULessThan:
        case Op::FOrdLessThan:
            return {" < ", Precedence::Relation};
        case Op::SLessThanEqual:
        case Op::ULessThanEqual:
        case Op::FOrdLessThanEqual:
            return {" <= ", Precedence::Relation};
        case Op::SGreaterThan:
        case Op::UGreaterThan:
        case Op::FOrdGreaterThan:
            return {" > ", Precedence::Relation};
        case Op::SGreaterThanEqual:
        case Op::UGreaterThanEqual:
        case Op::FOrdGreaterThanEqual:
            return {" >= ", Precedence::Relation};
        default:
            return {};
    }
}

constexpr BinaryOperator operator_of(Op opcode) {
    switch (opcode) {
        case Op::IAdd:
        case Op::FAdd:
            return {" + ", Precedence::Sum};
        case Op::ISub:
        case Op::FSub:
            return {" - ", Precedence::Sum};
        case Op::IMul:
        case Op::FMul:
        case Op::VectorTimesScalar:
        case Op::MatrixTimesScalar:
        case Op::VectorTimesMatrix:
        case Op::MatrixTimesVector:
        case Op::MatrixTimesMatrix:
            return {" * ", Precedence::Product};
        case Op::UDiv:
        case Op::SDiv:
        case Op::FDiv:
            return {" / ", Precedence::Product};
        case Op::UMod:
        case Op::SMod:
            return {" % ", Precedence::Product};
        case Op::ShiftLeftLogical:
            return {" << ", Precedence::Shift};
        case Op::ShiftRightLogical:
        case Op::ShiftRightArithmetic:
            return {" >> ", Precedence::Shift};
        case Op::BitwiseAnd:
            return {" & ", Precedence::BitwiseAnd};
        case Op::BitwiseXor:
            return {" ^ ", Precedence::BitwiseXor};
        case Op::BitwiseOr:
            return {" | ", Precedence::BitwiseOr};
        case Op::LogicalAnd:
            return {" && ", Precedence::LogicalAnd};
        case Op::LogicalOr:
            return {" || ", Precedence::LogicalOr};
        default:
            return comparison(opcode);
    }
}

constexpr auto first_operator = static_cast<size_t>(Op::IAdd);

constexpr auto operators = [] {
    std::array<BinaryOperator, static_cast<size_t>(Op::BitwiseAnd) + 1 - first_operator> table;
    for (size_t index = 0; index < table.size(); ++index) {
        table[index] = operator_of(static_cast<Op>(first_operator + index));
    }
    return table;
}();

}  // namespace

BinaryOperator binary_operator(Op opcode) {
    const size_t index = static_cast<size_t>(opcode) - first_operator;
    return index < operators.size() ? operators[index] : BinaryOperator();
}

Op opposite_comparison(Op opcode) {
    for (const auto& pair : opposites) {
        if (pair[0] == opcode || pair[1] == opcode) {
            return pair[pair[0] == opcode ? 1 : 0];
        }
    }
    return Op::Nop;
}

Operation operation_of(const ir::Instruction& instruction) {
    if (instruction.opcode == ir::Native::PerColumn) {
        return {static_cast<Op>(instruction.operands[0].word), instruction.operands.subspan(1)};
    }
    return {instruction.opcode.as_spirv(), instruction.operands};
}

bool has_compound_form(const ir::Module& module, ir::ValueId operation) {
    const Operation found = operation_of(module[operation]);
    const BinaryOperator binary = binary_operator(found.opcode);
    const bool is_by_component = module[operation].opcode == ir::Native::PerColumn && found.opcode == Op::FMul;
    return binary && binary.precedence >= Precedence::BitwiseOr && !binary.compares() && !is_by_component &&
           module[found.operands[0].value()].type == module[operation].type;
}

bool is_zero(const ir::Module& module, ir::ValueId value) {
    const ir::ValueId constant = uniform_constant(module, value);
    return constant && module.scalar(constant).bits == 0;
}

bool is_one(const ir::Module& module, ir::ValueId value) {
    const ir::ValueId constant = uniform_constant(module, value);
    return constant && module.scalar(constant) == eval::one(module.type_of(constant).scalar);
}

}  // namespace sheen::write::text

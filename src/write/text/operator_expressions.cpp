#include "write/text/operators.h"

#include <algorithm>
#include <utility>

#include "write/text/expressions.h"
#include "write/text/plan.h"

// Operators, comparisons and choices.

namespace sheen::write::text {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

ValueId operand(const Context& context, ValueId id, size_t index) {
    return context.module[id].operands[index].value();
}

bool is_scalar(const Context& context, ValueId value) {
    return context.module.type_of(value).kind == TypeKind::Scalar;
}

/// What WGSL demands of both operands, where that is more than C does.
Precedence strict_operand(Precedence own) {
    if (own <= Precedence::LogicalAnd) {
        return Precedence::Equality;
    }
    if (own == Precedence::Equality || own == Precedence::Relation) {
        return Precedence::Sum;
    }
    return own <= Precedence::Shift ? Precedence::Unary : own;
}

void write_binary(Context& context, BinaryOperator binary, ValueId left, ValueId right, Precedence needed) {
    const Parentheses parentheses(context.out, binary.precedence, needed);
    const Precedence least = context.grammar.is_like_wgsl ? strict_operand(binary.precedence) : binary.precedence;
    write_value(context, left, least);
    context.out << binary.spaced;
    write_value(context, right, std::max(least, tighter(binary.precedence)));
    parentheses.close();
}

void write_unary(Context& context, char sign, ValueId value, Precedence needed) {
    const Parentheses parentheses(context.out, Precedence::Unary, needed);
    context.out << sign;
    // Two signs in a row might be read as one token.
    write_value(context, value, Precedence::Postfix);
    parentheses.close();
}

void write_call(Context& context, std::string_view name, ir::Operands arguments) {
    context.out << name;
    write_arguments(context, arguments);
}

std::string_view vector_comparison(std::string_view spelling) {
    if (spelling[0] == '<') {
        return spelling.size() == 1 ? "lessThan" : "lessThanEqual";
    }
    if (spelling[0] == '>') {
        return spelling.size() == 1 ? "greaterThan" : "greaterThanEqual";
    }
    return spelling[0] == '=' ? "equal" : "notEqual";
}

/// A comparison that gives one bool and is one operator.
struct Comparison {
    Op opcode = Op::Nop;
    ValueId left;
    ValueId right;
};

Comparison comparison_of(const Context& context, ValueId id) {
    const ir::Opcode opcode = context.module[id].opcode;
    if (opcode == Native::Equal) {
        return {Op::IEqual, operand(context, id, 0), operand(context, id, 1)};
    }
    ValueId compared = id;
    if (context.grammar.is_like_glsl && (opcode == Op::All || opcode == Op::Any)) {
        compared = operand(context, id, 0);
        const BinaryOperator each = binary_operator(context.module[compared].opcode.as_spirv());
        if (!is_open(context, compared) || each.spaced.view() != (opcode == Op::All ? " == " : " != ")) {
            return {};
        }
    } else if (!binary_operator(opcode.as_spirv()).compares() || !is_scalar(context, id)) {
        return {};
    }
    return {context.module[compared].opcode.as_spirv(), operand(context, compared, 0), operand(context, compared, 1)};
}

/// Whether a scalar can stand for a vector of copies of itself, beside another vector.
bool takes_scalar(const Context& context, Op opcode) {
    const BinaryOperator binary = binary_operator(opcode);
    return opcode != Op::MatrixTimesVector && opcode != Op::VectorTimesMatrix &&
           (!context.grammar.is_like_wgsl || binary.precedence >= Precedence::Sum);
}

ValueId right_operand(const Context& context, const Operation& operation) {
    const ValueId right = operation.operands[1].value();
    return takes_scalar(context, operation.opcode) ? without_splat(context, right) : right;
}

bool may_be_splat(ir::Opcode opcode) {
    return opcode == Op::CompositeConstruct || opcode == Native::ConstantComposite;
}

bool scales(Op opcode) {
    return opcode == Op::VectorTimesScalar || opcode == Op::MatrixTimesScalar;
}

/// A binary operator, with a scalar for an operand that is made of copies of one.
void write_with_scalars(Context& context, ValueId id, BinaryOperator binary, Precedence needed) {
    const Operation operation = operation_of(context.module[id]);
    ValueId left = operation.operands[0].value();
    ValueId right = right_operand(context, operation);
    const bool is_of_vectors = context.module.type_of(right).kind == TypeKind::Vector;
    if (is_of_vectors && binary.precedence != Precedence::Shift && takes_scalar(context, operation.opcode)) {
        left = without_splat(context, left);
    }
    // `a * b * v` is lowered with the vector first.
    if (scales(operation.opcode) && is_open(context, right) &&
        binary_operator(context.module[right].opcode.as_spirv()).precedence == Precedence::Product) {
        std::swap(left, right);
    }
    write_binary(context, binary, left, right, needed);
}

void write_choice(Context& context, ValueId condition, ValueId if_true, ValueId if_false, Precedence needed) {
    const ir::Module& module = context.module;
    if (is_scalar(context, if_true) && module.type_of(if_true).scalar == ScalarKind::Bool) {
        if (is_zero(module, if_false)) {
            return write_binary(context, binary_operator(Op::LogicalAnd), condition, if_true, needed);
        }
        if (is_one(module, if_true)) {
            return write_binary(context, binary_operator(Op::LogicalOr), condition, if_false, needed);
        }
    }
    if (context.grammar.is_like_wgsl) {
        const ir::Operand arguments[] = {if_false, if_true, condition};
        return write_call(context, "select", arguments);
    }
    const Parentheses parentheses(context.out, Precedence::Conditional, needed);
    write_value(context, condition, Precedence::LogicalOr);
    context.out << " ? ";
    write_value(context, if_true, Precedence::LogicalOr);
    context.out << " : ";
    write_value(context, if_false, Precedence::Conditional);
    parentheses.close();
}

void write_result(Context& context, ValueId result, Precedence needed) {
    const ir::Module& module = context.module;
    const ir::Operands parts = module[module[result].previous].operands;
    write_choice(context, parts[0].value(), operand(context, module[parts[1].block()].last, 1),
                 operand(context, module[parts[2].block()].last, 1), needed);
}

void write_select(Context& context, ValueId id, Precedence needed) {
    const ir::Operands operands = context.module[id].operands;
    if (is_scalar(context, operands[0].value())) {
        write_choice(context, operands[0].value(), operands[1].value(), operands[2].value(), needed);
    } else {
        const ir::Operand arguments[] = {operands[2], operands[1], operands[0]};
        write_call(context, context.grammar.is_like_glsl ? "mix" : "select", arguments);
    }
}

bool is_product_by_component(const Context& context, ValueId id) {
    const Operation operation = operation_of(context.module[id]);
    return context.module[id].opcode == Native::PerColumn && operation.opcode == Op::FMul &&
           !is_scalar(context, operation.operands[0].value()) && !is_scalar(context, operation.operands[1].value());
}

bool write_other(Context& context, ValueId id, Precedence needed) {
    const Operation operation = operation_of(context.module[id]);
    switch (operation.opcode) {
        case Op::SNegate:
        case Op::FNegate:
        case Op::Not:
            write_unary(context, operation.opcode == Op::Not ? '~' : '-', operation.operands[0].value(), needed);
            return true;
        case Op::LogicalNot:
            if (is_scalar(context, id)) {
                write_negation(context, operation.operands[0].value(), needed);
            } else if (context.grammar.is_like_glsl) {
                write_call(context, "not", operation.operands);
            } else {
                write_unary(context, '!', operation.operands[0].value(), needed);
            }
            return true;
        case Op::Any:
        case Op::All:
            write_call(context, operation.opcode == Op::Any ? "any" : "all", operation.operands);
            return true;
        case Op::Select:
            write_select(context, id, needed);
            return true;
        default:
            return false;
    }
}

}  // namespace

bool write_operator(Context& context, ValueId id, Precedence needed) {
    const Operation operation = operation_of(context.module[id]);
    const BinaryOperator binary = binary_operator(operation.opcode);
    if (is_product_by_component(context, id)) {
        write_call(context, "matrixCompMult", operation.operands);
    } else if (binary && !binary.compares()) {
        write_with_scalars(context, id, binary, needed);
    } else if (const Comparison comparison = comparison_of(context, id); comparison.opcode != Op::Nop) {
        write_binary(context, binary_operator(comparison.opcode), comparison.left, comparison.right, needed);
    } else if (binary && context.grammar.is_like_glsl) {
        write_call(context, vector_comparison(binary.sign()), operation.operands);
    } else if (binary) {
        write_with_scalars(context, id, binary, needed);
    } else if (context.module[id].opcode == Native::Result) {
        write_result(context, id, needed);
    } else {
        return write_other(context, id, needed);
    }
    return true;
}

void write_arithmetic(Context& context, ValueId id, Precedence needed) {
    const ir::Module& module = context.module;
    const ir::Instruction& instruction = module[id];
    const BinaryOperator binary = binary_operator(instruction.opcode.as_spirv());
    const ValueId left = instruction.operands[0].value();
    const ValueId right = instruction.operands[1].value();
    if (may_be_splat(module[left].opcode) || may_be_splat(module[right].opcode) ||
        scales(instruction.opcode.as_spirv())) {
        write_with_scalars(context, id, binary, needed);
    } else {
        write_binary(context, binary, left, right, needed);
    }
}

void write_negation(Context& context, ValueId condition, Precedence needed) {
    if (is_open(context, condition)) {
        if (context.module[condition].opcode == Op::LogicalNot) {
            return write_value(context, operand(context, condition, 0), needed);
        }
        const Comparison comparison = comparison_of(context, condition);
        if (const BinaryOperator opposite = binary_operator(opposite_comparison(comparison.opcode))) {
            return write_binary(context, opposite, comparison.left, comparison.right, needed);
        }
    }
    write_unary(context, '!', condition, needed);
}

void write_assignment(Context& context, ValueId store) {
    const ValueId value = operand(context, store, 1);
    if (!(*context.plan)[store].is_compound) {
        context.out << " = ";
        write_value(context, value);
        return;
    }
    const Operation operation = operation_of(context.module[value]);
    const ValueId right = right_operand(context, operation);
    const bool can_count = context.grammar.is_like_glsl || is_scalar(context, value);
    if ((operation.opcode == Op::IAdd || operation.opcode == Op::ISub) && is_one(context.module, right) && can_count) {
        context.out << (operation.opcode == Op::IAdd ? "++" : "--");
        return;
    }
    context.out << ' ' << binary_operator(operation.opcode).sign() << "= ";
    write_value(context, right);
}

}  // namespace sheen::write::text

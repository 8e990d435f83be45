#include "front/sksl/folding.h"

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"
#include "front/sksl/coercion.h"
#include "front/sksl/constants.h"
#include "front/sksl/wide_literals.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error shift_out_of_range{"shift-out-of-range", "a constant can be shifted by 0 to 31 bits, not by {}"};

constexpr int64_t widest_shift = 31;

ConstantExpression* make_result(Context& context, const Expression& node, Constant value, bool overflows) {
    ConstantExpression* constant = replace_by(context, node, value);
    constant->has_overflowed = overflows;
    constant->wide_value = fold_wide_value(context, node);
    return constant;
}

/// Only a product can leave 64 bits, and then it stays out of the range of any 32-bit type.
Scalar apply_widely(BinaryOperator operation, Scalar left, Scalar right) {
    constexpr eval::Operator operators[] = {
        eval::Operator::Add,       eval::Operator::Subtract,  eval::Operator::Multiply,   eval::Operator::Divide,
        eval::Operator::Remainder, eval::Operator::ShiftLeft, eval::Operator::ShiftRight, eval::Operator::And,
        eval::Operator::Or,        eval::Operator::Xor,
    };
    if (operation == BinaryOperator::ShiftLeft || operation == BinaryOperator::ShiftRight) {
        right.bits &= widest_shift;
    }
    return eval::apply(operators[static_cast<size_t>(operation)], ScalarKind::Int64, left, right);
}

bool check_shift(Context& context, const BinaryExpression& binary) {
    const bool is_shift =
        binary.operation == BinaryOperator::ShiftLeft || binary.operation == BinaryOperator::ShiftRight;
    const int64_t amount = component_of(binary.right, 0).as_signed();
    if (!is_shift || !binary.type->is_scalar() || (amount >= 0 && amount <= widest_shift)) {
        return true;
    }
    context.report(shift_out_of_range, binary.right->span, amount).highlight(binary.left->span);
    return false;
}

/// A result that its type cannot hold wraps, as it does when the shader runs.
const Expression* fold_integers(Context& context, const BinaryExpression& binary, bool overflows) {
    if (!overflows && !check_shift(context, binary)) {
        return make_error(context, binary.span);
    }
    const Constant value = map_components(context.arena, binary.type, [&](size_t index) {
        const Scalar left = component_of(binary.left, index);
        const Scalar right = component_of(binary.right, index);
        const Scalar result = apply_widely(binary.operation, left, right);
        const double number = binary.operation == BinaryOperator::Multiply
                                  ? number_of(binary.type, left) * number_of(binary.type, right)
                                  : number_of(binary.type, result);
        overflows = overflows || !is_in_range(binary.type, number);
        return eval::wrap_integer(binary.type->scalar, result.bits);
    });
    return make_result(context, binary, value, overflows);
}

/// Unlike a binary operator's, such a result must fit its type.
const Expression* fold_integers(Context& context, const UnaryExpression& unary, bool overflows) {
    const auto function = unary.operation == UnaryOperator::Negate ? eval::negate : eval::complement;
    bool fits = true;
    const Constant value = map_components(context.arena, unary.type, [&](size_t index) {
        const Scalar result = function(ScalarKind::Int64, component_of(unary.operand, index));
        fits = fits && (overflows || check_range(context, unary.type, number_of(unary.type, result), unary.span));
        return eval::wrap_integer(unary.type->scalar, result.bits);
    });
    return fits ? make_result(context, unary, value, overflows) : make_error(context, unary.span);
}

bool holds_its_value(const Type* type, const Constant& value) {
    for (const Scalar component : value.components) {
        if (!is_in_range(type, number_of(type, component))) {
            return false;
        }
    }
    return true;
}

const Expression* fold_constants(Context& context, const Expression& node) {
    const Expression* storage[3];
    const Expressions operands = operands_of(node, storage);
    bool overflows = false;
    for (const Expression* operand : operands) {
        overflows = overflows || has_overflowed(*operand);
    }
    const auto* binary = node.get_if<BinaryExpression>();
    if (node.type->has_components() && is_integer(node.type->scalar)) {
        if (binary != nullptr && binary->operation != BinaryOperator::Comma) {
            return fold_integers(context, *binary, overflows);
        }
        if (const auto* unary = node.get_if<UnaryExpression>()) {
            return fold_integers(context, *unary, overflows);
        }
    }
    const std::optional<Constant> value = fold_operation(context.arena, node, operands);
    if (!value) {
        return nullptr;
    }
    return make_result(context, node, *value, overflows || (binary != nullptr && !holds_its_value(node.type, *value)));
}

bool check_division(Context& context, BinaryOperator operation, const Expression& left, const Expression& right) {
    const bool divides = operation == BinaryOperator::Divide || operation == BinaryOperator::Remainder;
    return !divides || check_divisor(context, left, right);
}

bool check_division(Context& context, const Expression& node) {
    if (const auto* binary = node.get_if<BinaryExpression>()) {
        return check_division(context, binary->operation, *binary->left, *binary->right);
    }
    const auto* assignment = node.get_if<AssignmentExpression>();
    return assignment == nullptr || assignment->value->is_error() ||
           check_division(context, assignment->operation, *assignment->target, *assignment->value);
}

}  // namespace

ConstantExpression* replace_by(Context& context, const Expression& node, Constant value) {
    ConstantExpression* constant = make_constant(context, node.type, value, node.span);
    constant->precision = precision_of(node.type);
    return constant;
}

const Expression* fold_node(Context& context, const Expression& node) {
    const auto* call = node.get_if<CallExpression>();
    if (!(call != nullptr ? check_inlined_call(context, *call) : check_division(context, node))) {
        return make_error(context, node.span);
    }
    if (node.constness == Constness::Constant) {
        return fold_constants(context, node);
    }
    const Expression* simpler = simplify_node(context, node);
    return simpler != nullptr ? widen_span(simpler, node.span) : nullptr;
}

}  // namespace sheen::front::sksl

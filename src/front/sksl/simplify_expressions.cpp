// The folding of nodes with operands that are not constant. Skia ignores NaN and infinity here: `x * 0` is zero and
// `x == x` is true. Both are constant expressions.

#include <algorithm>

#include "front/check/fold_parts.h"
#include "front/check/nodes.h"
#include "front/sksl/constants.h"
#include "front/sksl/folding.h"

namespace sheen::front::sksl {
namespace {

bool is_constant(const Expression* expression) {
    return expression->kind == ExpressionKind::Constant;
}

/// Whether two nodes of one kind and one type differ at most in their operands.
bool is_same_step(const Expression& left, const Expression& right) {
    switch (left.kind) {
        case ExpressionKind::Constant:
            return constants_are_equal(left.type, value_of(&left), value_of(&right));
        case ExpressionKind::Variable:
            return left.as<VariableExpression>().variable == right.as<VariableExpression>().variable;
        case ExpressionKind::Unary:
            return left.as<UnaryExpression>().operation == right.as<UnaryExpression>().operation;
        case ExpressionKind::Member:
            return left.as<MemberExpression>().index == right.as<MemberExpression>().index;
        case ExpressionKind::Swizzle: {
            const uint8_t* components = left.as<SwizzleExpression>().components;
            return std::equal(components, components + left.type->rows, right.as<SwizzleExpression>().components);
        }
        case ExpressionKind::Conversion:
        case ExpressionKind::Constructor:
        case ExpressionKind::Index:
            return true;
        default:
            return false;
    }
}

/// Whether two expressions are written alike, and do nothing but name and arrange values.
bool is_same_value(const Expression* left, const Expression* right) {
    if (left->kind != right->kind || !same_type(left->type, right->type) || !is_same_step(*left, *right)) {
        return false;
    }
    const Expression* left_storage[3];
    const Expression* right_storage[3];
    const Expressions left_operands = operands_of(*left, left_storage);
    const Expressions right_operands = operands_of(*right, right_storage);
    return std::equal(left_operands.begin(), left_operands.end(), right_operands.begin(), right_operands.end(),
                      is_same_value);
}

bool is_filled_with(const Expression* expression, double number) {
    if (!is_constant(expression)) {
        return false;
    }
    const std::span<const Scalar> components = components_of(expression);
    return std::all_of(components.begin(), components.end(),
                       [&](Scalar component) { return number_of(expression->type, component) == number; });
}

const Expression* simplify_short_circuit(const BinaryExpression& binary) {
    const bool deciding_value = binary.operation == BinaryOperator::LogicalOr;
    if (is_constant(binary.left)) {
        return component_of(binary.left, 0).as_bool() == deciding_value ? binary.left : binary.right;
    }
    if (!is_constant(binary.right)) {
        return nullptr;
    }
    if (component_of(binary.right, 0).as_bool() != deciding_value) {
        return binary.left;
    }
    return binary.left->has_side_effects ? nullptr : binary.right;
}

/// The operand that a neutral number on the other side leaves as it is, as in `x + 0`.
const Expression* drop_neutral(const BinaryExpression& binary, double neutral, bool commutes) {
    if (binary.left->type->is_matrix() || binary.right->type->is_matrix()) {
        return nullptr;
    }
    if (binary.left->type == binary.type && is_filled_with(binary.right, neutral)) {
        return binary.left;
    }
    return commutes && binary.right->type == binary.type && is_filled_with(binary.left, neutral) ? binary.right
                                                                                                 : nullptr;
}

const Expression* simplify_binary(Context& context, const BinaryExpression& binary) {
    switch (binary.operation) {
        case BinaryOperator::LogicalAnd:
        case BinaryOperator::LogicalOr:
            return simplify_short_circuit(binary);
        case BinaryOperator::Add:
        case BinaryOperator::Subtract:
            return drop_neutral(binary, 0, binary.operation == BinaryOperator::Add);
        case BinaryOperator::Divide:
            return drop_neutral(binary, 1, false);
        case BinaryOperator::Multiply:
            if (binary.has_side_effects || !(is_filled_with(binary.left, 0) || is_filled_with(binary.right, 0))) {
                return drop_neutral(binary, 1, true);
            }
            return replace_by(context, binary, {context.arena.make_array<Scalar>(binary.type->component_count())});
        case BinaryOperator::Equal:
        case BinaryOperator::NotEqual: {
            if (!is_same_value(binary.left, binary.right)) {
                return nullptr;
            }
            const Scalar truth = Scalar::from_bool(binary.operation == BinaryOperator::Equal);
            return make_scalar_constant(context, ScalarKind::Bool, truth, binary.span);
        }
        default:
            return nullptr;
    }
}

/// `!(a < b)` is `a >= b`, which makes it a loop's condition in strict ES2.
const Expression* simplify_unary(Context& context, const UnaryExpression& unary) {
    if (const Expression* inner = operand_of(*unary.operand, unary.operation)) {
        return inner;
    }
    const auto* comparison = unary.operand->get_if<BinaryExpression>();
    if (comparison == nullptr || comparison->operation < BinaryOperator::Less ||
        comparison->operation > BinaryOperator::NotEqual) {
        return nullptr;
    }
    constexpr BinaryOperator opposites[] = {BinaryOperator::GreaterEqual, BinaryOperator::LessEqual,
                                            BinaryOperator::Greater,      BinaryOperator::Less,
                                            BinaryOperator::NotEqual,     BinaryOperator::Equal};
    BinaryExpression* opposite = context.arena.make(*comparison);
    opposite->operation =
        opposites[static_cast<size_t>(comparison->operation) - static_cast<size_t>(BinaryOperator::Less)];
    return opposite;
}

const Expression* simplify_conditional(const ConditionalExpression& conditional) {
    if (is_constant(conditional.condition)) {
        return component_of(conditional.condition, 0).as_bool() ? conditional.if_true : conditional.if_false;
    }
    const bool is_needless = !conditional.has_side_effects && is_same_value(conditional.if_true, conditional.if_false);
    return is_needless ? conditional.if_true : nullptr;
}

/// The value of `node`, if those of the components of `source` that start at `first` are all known.
const Expression* gather_known(Context& context, const Expression& node, const Expression& source, unsigned first) {
    for (unsigned index = 0; index < node.type->rows; ++index) {
        if (!known_component(source, first + index)) {
            return nullptr;
        }
    }
    const Constant value = map_components(context.arena, node.type, [&](size_t index) {
        return *known_component(source, first + static_cast<unsigned>(index));
    });
    return replace_by(context, node, value);
}

const Expression* pick_argument(const Expression& aggregate, size_t index) {
    const auto* constructor = aggregate.get_if<ConstructorExpression>();
    return constructor != nullptr ? constructor->arguments[index] : nullptr;
}

const Expression* simplify_index(Context& context, const IndexExpression& node) {
    if (!is_constant(node.index)) {
        return nullptr;
    }
    const auto index = static_cast<unsigned>(component_of(node.index, 0).bits);
    if (node.base->type->is_array()) {
        return pick_argument(*node.base, index);
    }
    // Skia does not look into a diagonal or a resized matrix.
    const auto* constructor = node.base->get_if<ConstructorExpression>();
    if (node.base->type->is_matrix() && constructor != nullptr && constructor->arguments.size() == 1) {
        return nullptr;
    }
    return gather_known(context, node, *node.base, index * node.type->rows);
}

}  // namespace

const Expression* simplify_node(Context& context, const Expression& node) {
    if (const auto* binary = node.get_if<BinaryExpression>()) {
        return simplify_binary(context, *binary);
    }
    if (const auto* unary = node.get_if<UnaryExpression>()) {
        return simplify_unary(context, *unary);
    }
    if (const auto* conditional = node.get_if<ConditionalExpression>()) {
        return simplify_conditional(*conditional);
    }
    if (node.has_side_effects) {
        return nullptr;
    }
    switch (node.kind) {
        case ExpressionKind::Swizzle:
            return gather_known(context, node, node, 0);
        case ExpressionKind::Index:
            return simplify_index(context, node.as<IndexExpression>());
        case ExpressionKind::Member:
            return pick_argument(*node.as<MemberExpression>().base, node.as<MemberExpression>().index);
        default:
            return nullptr;
    }
}

}  // namespace sheen::front::sksl

#include "front/check/fold.h"

#include <algorithm>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/linear_algebra.h"
#include "front/check/fold_parts.h"

namespace sheen::front {

namespace {

constexpr diag::Lint division_by_zero{"division-by-zero", "this constant expression divides by zero"};

constexpr Scalar truth_values[] = {Scalar::from_bool(false), Scalar::from_bool(true)};

Constant truth_value(bool value) {
    return {{&truth_values[value ? 1 : 0], 1}};
}

Constant fold_unary(Arena& arena, UnaryOperator operation, const Expression* operand) {
    if (operation == UnaryOperator::Plus) {
        return value_of(operand);
    }
    const auto function = operation == UnaryOperator::Negate ? eval::negate : eval::complement;
    return map_components(arena, operand->type,
                          [&](size_t index) { return function(operand->type->scalar, components_of(operand)[index]); });
}

Constant fold_arithmetic(Arena& arena, eval::Operator operation, const Type* type, Expressions sides) {
    return map_components(arena, type, [&](size_t index) {
        return eval::apply(operation, type->scalar, component_of(sides[0], index), component_of(sides[1], index));
    });
}

Constant fold_product(Arena& arena, const Type* type, Expressions sides) {
    const Type* left = sides[0]->type;
    const Type* right = sides[1]->type;
    if (left->is_scalar() || right->is_scalar() || (left->is_vector() && right->is_vector())) {
        return fold_arithmetic(arena, eval::Operator::Multiply, type, sides);
    }
    return make_components(arena, type, [&](std::span<Scalar> result) {
        eval::multiply(type->scalar, components_of(sides[0]), components_of(sides[1]), right->rows, result);
    });
}

Constant fold_ordering(eval::Comparison comparison, Expressions sides) {
    const ScalarKind kind = sides[0]->type->scalar;
    return truth_value(eval::compare(comparison, kind, component_of(sides[0], 0), component_of(sides[1], 0)));
}

std::optional<Constant> fold_binary(Arena& arena, BinaryOperator operation, const Type* type, Expressions sides) {
    switch (operation) {
        case BinaryOperator::Add:
            return fold_arithmetic(arena, eval::Operator::Add, type, sides);
        case BinaryOperator::Subtract:
            return fold_arithmetic(arena, eval::Operator::Subtract, type, sides);
        case BinaryOperator::Multiply:
            return fold_product(arena, type, sides);
        case BinaryOperator::Divide:
            return fold_arithmetic(arena, eval::Operator::Divide, type, sides);
        case BinaryOperator::Remainder:
            // Undefined for a negative operand; this is what OpSMod gives when the shader runs.
            return fold_arithmetic(arena, eval::Operator::Modulo, type, sides);
        case BinaryOperator::ShiftLeft:
            return fold_arithmetic(arena, eval::Operator::ShiftLeft, type, sides);
        case BinaryOperator::ShiftRight:
            return fold_arithmetic(arena, eval::Operator::ShiftRight, type, sides);
        case BinaryOperator::BitwiseAnd:
        case BinaryOperator::LogicalAnd:
            return fold_arithmetic(arena, eval::Operator::And, type, sides);
        case BinaryOperator::BitwiseOr:
        case BinaryOperator::LogicalOr:
            return fold_arithmetic(arena, eval::Operator::Or, type, sides);
        case BinaryOperator::BitwiseXor:
        case BinaryOperator::LogicalXor:
            return fold_arithmetic(arena, eval::Operator::Xor, type, sides);
        case BinaryOperator::Less:
            return fold_ordering(eval::Comparison::Less, sides);
        case BinaryOperator::Greater:
            return fold_ordering(eval::Comparison::Greater, sides);
        case BinaryOperator::LessEqual:
            return fold_ordering(eval::Comparison::LessEqual, sides);
        case BinaryOperator::GreaterEqual:
            return fold_ordering(eval::Comparison::GreaterEqual, sides);
        case BinaryOperator::Equal:
            return truth_value(constants_are_equal(sides[0]->type, value_of(sides[0]), value_of(sides[1])));
        case BinaryOperator::NotEqual:
            return truth_value(!constants_are_equal(sides[0]->type, value_of(sides[0]), value_of(sides[1])));
        case BinaryOperator::Comma:
            break;
    }
    return std::nullopt;
}

Scalar converted_component(const Expression* operand, size_t index, ScalarKind to) {
    const ScalarKind from = operand->type->scalar;
    const Scalar component = components_of(operand)[index];
    return from == to ? component : eval::convert(from, to, component);
}

Constant concatenate(Arena& arena, const Type* type, Expressions arguments) {
    return make_components(arena, type, [&](std::span<Scalar> result) {
        size_t filled = 0;
        for (const Expression* argument : arguments) {
            const size_t count = std::min(components_of(argument).size(), result.size() - filled);
            for (size_t index = 0; index < count; ++index) {
                result[filled++] = converted_component(argument, index, type->scalar);
            }
        }
    });
}

Constant spread_scalar(Arena& arena, const Type* type, const Expression* scalar) {
    const Scalar value = converted_component(scalar, 0, type->scalar);
    return map_components(arena, type, [&](size_t index) {
        return !type->is_matrix() || index / type->rows == index % type->rows ? value : Scalar{};
    });
}

Constant resize_matrix(Arena& arena, const Type* type, const Expression* matrix) {
    return map_components(arena, type, [&](size_t index) {
        const size_t column = index / type->rows;
        const size_t row = index % type->rows;
        if (column < matrix->type->columns && row < matrix->type->rows) {
            return converted_component(matrix, column * matrix->type->rows + row, type->scalar);
        }
        return column == row ? eval::one(type->scalar) : Scalar{};
    });
}

std::optional<Constant> fold_constructor(Arena& arena, const Type* type, Expressions arguments) {
    if (type->is_array() || type->is_struct()) {
        const std::span<Constant> elements = arena.make_array<Constant>(arguments.size());
        std::transform(arguments.begin(), arguments.end(), elements.begin(), value_of);
        return Constant{{}, elements.data()};
    }
    if (type->is_cooperative_matrix()) {
        return value_of(arguments[0]);
    }
    if (!type->has_components()) {
        return std::nullopt;
    }
    if (arguments.size() == 1 && arguments[0]->type->is_scalar()) {
        return spread_scalar(arena, type, arguments[0]);
    }
    if (type->is_matrix() && arguments[0]->type->is_matrix()) {
        return resize_matrix(arena, type, arguments[0]);
    }
    return concatenate(arena, type, arguments);
}

Constant fold_index(const Expression* base, size_t index) {
    if (base->type->is_array()) {
        return value_of(base).elements[index];
    }
    const size_t size = base->type->is_matrix() ? base->type->rows : 1;
    return {components_of(base).subspan(index * size, size)};
}

Constant fold_swizzle(Arena& arena, const SwizzleExpression& swizzle, const Expression* base) {
    return map_components(arena, swizzle.type,
                          [&](size_t index) { return components_of(base)[swizzle.components[index]]; });
}

void lint_division(Context& context, const BinaryExpression& binary) {
    if (binary.operation != BinaryOperator::Divide && binary.operation != BinaryOperator::Remainder) {
        return;
    }
    for (const Scalar divisor : components_of(binary.right)) {
        if (eval::is_zero(binary.right->type->scalar, divisor)) {
            context.report(division_by_zero, binary.right->span).highlight(binary.left->span);
            return;
        }
    }
}

template <typename... Operands>
Expressions store(std::span<const Expression*, 3> storage, Operands... operands) {
    size_t count = 0;
    ((storage[count++] = operands), ...);
    return storage.first(count);
}

}  // namespace

Expressions operands_of(const Expression& node, std::span<const Expression*, 3> storage) {
    switch (node.kind) {
        case ExpressionKind::Unary:
            return store(storage, node.as<UnaryExpression>().operand);
        case ExpressionKind::Binary:
            return store(storage, node.as<BinaryExpression>().left, node.as<BinaryExpression>().right);
        case ExpressionKind::Conditional: {
            const auto& conditional = node.as<ConditionalExpression>();
            return store(storage, conditional.condition, conditional.if_true, conditional.if_false);
        }
        case ExpressionKind::Conversion:
            return store(storage, node.as<ConversionExpression>().operand);
        case ExpressionKind::Constructor:
            return node.as<ConstructorExpression>().arguments;
        case ExpressionKind::Index:
            return store(storage, node.as<IndexExpression>().base, node.as<IndexExpression>().index);
        case ExpressionKind::Member:
            return store(storage, node.as<MemberExpression>().base);
        case ExpressionKind::Swizzle:
            return store(storage, node.as<SwizzleExpression>().base);
        case ExpressionKind::BuiltinCall:
            return node.as<BuiltinCallExpression>().arguments;
        default:
            return {};
    }
}

std::optional<Constant> fold_operation(Arena& arena, const Expression& node, Expressions operands) {
    if (operands.empty()) {
        return std::nullopt;
    }
    switch (node.kind) {
        case ExpressionKind::Unary:
            return fold_unary(arena, node.as<UnaryExpression>().operation, operands[0]);
        case ExpressionKind::Binary:
            return fold_binary(arena, node.as<BinaryExpression>().operation, node.type, operands);
        case ExpressionKind::Conditional:
            return value_of(operands[component_of(operands[0], 0).as_bool() ? 1 : 2]);
        case ExpressionKind::Conversion:
            return concatenate(arena, node.type, operands);
        case ExpressionKind::Constructor:
            return fold_constructor(arena, node.type, operands);
        case ExpressionKind::Index:
            return fold_index(operands[0], component_of(operands[1], 0).bits);
        case ExpressionKind::Member:
            return value_of(operands[0]).elements[node.as<MemberExpression>().index];
        case ExpressionKind::Swizzle:
            return fold_swizzle(arena, node.as<SwizzleExpression>(), operands[0]);
        case ExpressionKind::BuiltinCall:
            return fold_builtin(arena, node.as<BuiltinCallExpression>().intrinsic, node.type, operands);
        default:
            return std::nullopt;
    }
}

std::optional<Constant> fold(Context& context, const Expression& node) {
    if (node.kind == ExpressionKind::Binary && context.diagnostics.wants_lints()) {
        lint_division(context, node.as<BinaryExpression>());
    }
    const Expression* storage[3];
    return fold_operation(context.arena, node, operands_of(node, storage));
}

}  // namespace sheen::front

#pragma once

#include <cstdint>
#include <optional>

#include "front/check/context.h"
#include "front/tree/expression.h"

// Making expression nodes. Nothing here judges the user's program, but for the depth limit.

namespace sheen::front {

/// A node of `type` that is as constant as can be until `add_operand` says otherwise.
template <typename Node>
Node* make_node(Context& context, const Type* type, Span span) {
    Node* node = new (context.arena.allocate(sizeof(Node))) Node();
    node->kind = Node::node_kind;
    node->constness = Constness::Constant;
    node->span = span;
    node->type = type;
    return node;
}

/// Lets `node` inherit the operand's depth, side effects and lack of constness, but not its precision.
inline void add_operand(Expression& node, const Expression& operand) {
    node.constness = operand.constness < node.constness ? operand.constness : node.constness;
    node.has_side_effects = node.has_side_effects || operand.has_side_effects;
    node.depth = operand.depth >= node.depth ? static_cast<uint16_t>(operand.depth + 1) : node.depth;
}

/// Numbers of any other width have exactly their type's precision.
constexpr bool takes_precision(ScalarKind scalar) {
    return scalar != ScalarKind::Bool && bit_width(scalar) == 32;
}

constexpr Precision higher(Precision left, Precision right) {
    return left > right ? left : right;
}

/// The last step for a node with operands. Folds it if they are all constant, lowers its constness if it cannot be
/// folded or specialized, and checks its depth. Returns the node or what replaces it.
const Expression* finish_node(Context& context, Expression* node);

/// Stands for an expression whose error has been reported.
const Expression* make_error(Context& context, Span span);

ConstantExpression* make_constant(Context& context, const Type* type, Constant value, Span span);
ConstantExpression* make_scalar_constant(Context& context, ScalarKind kind, Scalar value, Span span);

/// The value of a constant integer scalar. An unsigned one past the range saturates.
std::optional<int64_t> integer_value(const Expression* expression);

}  // namespace sheen::front

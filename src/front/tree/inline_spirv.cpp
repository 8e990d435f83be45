#include "front/tree/inline_spirv.h"

#include <algorithm>

#include "front/tree/expression.h"

namespace sheen::front {
namespace {

constexpr SpirvQualifiers no_qualifiers;

bool same_id(const Expression* left, const Expression* right);

bool same_term(const Expression& left, const Expression& right) {
    if (left.kind != right.kind || left.type != right.type) {
        return false;
    }
    if (const auto* name = left.get_if<VariableExpression>()) {
        return name->variable == right.as<VariableExpression>().variable;
    }
    if (const auto* unary = left.get_if<UnaryExpression>()) {
        const auto& other = right.as<UnaryExpression>();
        return unary->operation == other.operation && same_id(unary->operand, other.operand);
    }
    if (const auto* conversion = left.get_if<ConversionExpression>()) {
        return same_id(conversion->operand, right.as<ConversionExpression>().operand);
    }
    if (left.kind != ExpressionKind::Constant || !left.type->has_components()) {
        return &left == &right;
    }
    const size_t count = left.type->component_count();
    const Scalar* components = left.as<ConstantExpression>().value.components.data();
    return std::equal(components, components + count, right.as<ConstantExpression>().value.components.data(),
                      [](Scalar first, Scalar second) { return first.bits == second.bits; });
}

/// A type is usually a macro, so each use of it has expressions of its own, which are compared as they are written.
bool same_id(const Expression* left, const Expression* right) {
    while (left->kind == ExpressionKind::Binary && right->kind == ExpressionKind::Binary) {
        const auto& first = left->as<BinaryExpression>();
        const auto& second = right->as<BinaryExpression>();
        if (first.operation != second.operation || !same_id(first.right, second.right)) {
            return false;
        }
        left = first.left;
        right = second.left;
    }
    return same_term(*left, *right);
}

bool same_operand(const SpirvOperand& left, const SpirvOperand& right) {
    if (left.kind != right.kind) {
        return false;
    }
    if (left.kind == SpirvOperandKind::Id) {
        return same_id(left.id, right.id);
    }
    if (left.kind == SpirvOperandKind::Type) {
        return same_type(left.type, right.type);
    }
    return left.word == right.word && left.text == right.text;
}

}  // namespace

const SpirvQualifiers& spirv_qualifiers(const SpirvQualifiers* spirv) {
    return spirv != nullptr ? *spirv : no_qualifiers;
}

bool has_decoration(const SpirvQualifiers* spirv, SpirvDecoration decoration) {
    for (const SpirvClause* clause : spirv_qualifiers(spirv).decorations) {
        if (clause->number == static_cast<uint32_t>(decoration)) {
            return true;
        }
    }
    return false;
}

bool same_instruction(const SpirvClause& left, const SpirvClause& right) {
    return left.number == right.number && left.set == right.set &&
           std::equal(left.operands.begin(), left.operands.end(), right.operands.begin(), right.operands.end(),
                      same_operand);
}

}  // namespace sheen::front

#include "front/check/loop_headers.h"

#include <algorithm>

namespace sheen::front {
namespace {

bool names(const Expression& expression, const Variable& variable) {
    const auto* name = expression.get_if<VariableExpression>();
    return name != nullptr && name->variable == &variable && name->type == variable.type;
}

bool is_constant(const Expression* expression) {
    return expression != nullptr && expression->constness == Constness::Constant;
}

bool is_bound_on(const Expression& condition, const Variable& index) {
    const auto* test = condition.get_if<BinaryExpression>();
    return test != nullptr && test->operation >= BinaryOperator::Less && test->operation <= BinaryOperator::NotEqual &&
           names(*test->left, index) && is_constant(test->right);
}

bool is_step_of(const Expression& step, const Variable& index) {
    if (const auto* increment = step.get_if<IncrementExpression>()) {
        return names(*increment->target, index);
    }
    const auto* change = step.get_if<AssignmentExpression>();
    return change != nullptr && change->is_compound && names(*change->target, index) && is_constant(change->value) &&
           (change->operation == BinaryOperator::Add || change->operation == BinaryOperator::Subtract);
}

bool is_poisoned(const Expression* expression) {
    return expression != nullptr && expression->is_error();
}

/// A declaration that goes on past its name, but left no value, had a faulty initialiser.
bool is_poisoned(const Variable& index, const Statement& declaration) {
    return index.type->is_error() ||
           (index.initializer == nullptr && !index.type->is_array() && declaration.span.end != index.name.span.end);
}

}  // namespace

Variable* declared_index(const LoopStatement& loop) {
    const bool declares_one = loop.initializer.size() == 1 && loop.initializer[0]->kind == StatementKind::Declaration;
    return declares_one ? loop.initializer[0]->as<DeclarationStatement>().variable : nullptr;
}

bool has_poisoned_header(const LoopStatement& loop) {
    const Variable* index = declared_index(loop);
    const bool has_faulty_index = index != nullptr && is_poisoned(*index, *loop.initializer[0]);
    return has_faulty_index || is_poisoned(loop.condition) || is_poisoned(loop.step);
}

HeaderFault find_header_fault(const LoopStatement& loop) {
    const Variable* index = declared_index(loop);
    if (index == nullptr || !index->type->is_scalar() || index->type->scalar == ScalarKind::Bool) {
        return {"declare one index, an 'int' or a 'float'", loop.span};
    }
    if (!is_constant(index->initializer)) {
        return {"start its index at a constant",
                index->initializer != nullptr ? index->initializer->span : index->name.span};
    }
    if (loop.condition == nullptr || !is_bound_on(*loop.condition, *index)) {
        return {"compare its index, on the left, with a constant",
                loop.condition != nullptr ? loop.condition->span : loop.span};
    }
    if (loop.step == nullptr || !is_step_of(*loop.step, *index)) {
        return {"step its index with '++' or '--', or by a constant with '+=' or '-='",
                loop.step != nullptr ? loop.step->span : loop.span};
    }
    return {};
}

bool is_loop_index(const Context& context, const Variable& variable) {
    const std::span<const Variable* const> indices = context.loop_indices.span();
    return std::find(indices.begin(), indices.end(), &variable) != indices.end();
}

}  // namespace sheen::front

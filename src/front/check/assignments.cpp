// Operators that write (GLSL 4.60, sections 5.8 and 5.9).

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/expressions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/operand_rules.h"
#include "front/check/references.h"
#include "front/sksl/expressions.h"

namespace sheen::front {
namespace {

constexpr diag::Error assignment_mismatch{"assignment-mismatch", "cannot assign '{}' to '{}'"};
constexpr diag::Error compound_result_mismatch{"compound-result-mismatch",
                                               "'{}=' gives '{}' here, which cannot be stored back in '{}'"};
constexpr diag::Error invalid_increment{"invalid-increment", "'{}' takes numbers, not '{}'"};

template <typename Node>
Node* make_write(Context& context, const Expression* target, Span span) {
    Node* node = make_node<Node>(context, target->type, span);
    node->target = target;
    node->precision = target->precision;
    node->constness = Constness::Runtime;
    node->has_side_effects = true;
    add_operand(*node, *target);
    return node;
}

AssignmentExpression* make_assignment(Context& context, const Expression* target, const Expression* value) {
    auto* node = make_write<AssignmentExpression>(context, target, join(target->span, value->span));
    node->value = value;
    add_operand(*node, *value);
    return node;
}

OperandFit fit_reference_step(Context& context, BinaryOperator operation, const Expression* target,
                              const Expression*& value, Span sign) {
    const std::string_view spelling = diag::format_text(context.arena, "{}=", spell(operation));
    const Type* result = fit_reference_operands(context, operation, spelling, target, value, sign);
    return {.result = result, .left = target->type, .right = value->type};
}

}  // namespace

const Expression* check_assignment(Context& context, const Expression* target, const Expression* value, Span sign) {
    const Span span = join(target->span, value->span);
    const bool is_readable = check_read(context, value);
    if (!check_write(context, target, "assign to") || !is_readable || value->is_error() ||
        !check_whole_value(context, target, "assign to") || !require_array_values(context, target->type, sign)) {
        return make_error(context, span);
    }
    const Expression* converted = try_convert(context, value, target->type);
    if (converted == nullptr) {
        const diag::Report report =
            context.report(assignment_mismatch, sign, context.spell(value->type), context.spell(target->type));
        report.highlight(target->span).highlight(value->span);
        suggest_constructor(context, report, value->type, target->type);
        return make_error(context, span);
    }
    return finish_node(context, make_assignment(context, target, converted));
}

const Expression* check_compound_assignment(Context& context, BinaryOperator operation, const Expression* target,
                                            const Expression* value, Span sign) {
    const Span span = join(target->span, value->span);
    const bool is_readable = check_read(context, value) && check_tolerated_read(context, target);
    if (!check_write(context, target, "assign to") || !is_readable || value->is_error() ||
        !require_operator(context, operation, sign)) {
        return make_error(context, span);
    }
    value = context.language.is_sksl() ? sksl::coerce_to_target(context, value, target->type)
                                       : widen_bfloat(context, value, *target);
    if (value->is_error() || !check_computable(context, *target) || !check_computable(context, *value)) {
        return make_error(context, span);
    }
    const bool is_reference = target->type->is_reference();
    const OperandFit fit = is_reference ? fit_reference_step(context, operation, target, value, sign)
                                        : fit_operands(context.language, operation, target->type, value->type);
    if (fit.result == nullptr) {
        if (!is_reference) {
            report_misfit(context, fit, diag::format_text(context.arena, "{}=", spell(operation)), *target, *value,
                          sign);
        }
        return make_error(context, span);
    }
    if (fit.result != target->type) {
        context
            .report(compound_result_mismatch, sign, spell(operation), context.spell(fit.result),
                    context.spell(target->type))
            .highlight(target->span)
            .highlight(value->span);
        return make_error(context, span);
    }
    AssignmentExpression* node = make_assignment(context, target, try_convert(context, value, fit.right));
    node->is_compound = true;
    node->operation = operation;
    // The operation itself runs at the higher of the two precisions.
    node->precision = higher(target->precision, value->precision);
    return finish_node(context, node);
}

const Expression* check_increment(Context& context, const Expression* target, bool is_decrement, bool is_postfix,
                                  Span span) {
    if (!check_read(context, target) || !check_write(context, target, is_decrement ? "decrement" : "increment") ||
        !check_computable(context, *target)) {
        return make_error(context, span);
    }
    if (!target->type->has_components() || target->type->scalar == ScalarKind::Bool) {
        context.report(invalid_increment, span, is_decrement ? "--" : "++", context.spell(target->type));
        return make_error(context, span);
    }
    auto* node = make_write<IncrementExpression>(context, target, span);
    node->is_decrement = is_decrement;
    node->is_postfix = is_postfix;
    return finish_node(context, node);
}

}  // namespace sheen::front

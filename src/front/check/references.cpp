#include "front/check/references.h"

#include "front/check/access.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error reference_not_defined{"reference-not-defined",
                                            "'{}' is only declared so far, and this needs its members"};
constexpr diag::Error reference_conversion{
    "reference-conversion",
    "cannot make '{}' from this; a reference converts to and from one other reference, 'uint64_t' or 'uvec2'"};
constexpr diag::Error reference_operands{"reference-operands", "'{}' cannot combine '{}' and '{}': {}"};
constexpr diag::Error reference_without_size{"reference-without-size",
                                             "'{}' needs the size of '{}', which ends in the unsized array '{}'"};

bool check_is_defined(Context& context, const Type* reference, Span span) {
    const Struct& block = *reference->element->structure;
    if (block.members.empty()) {
        note_declaration(context.report(reference_not_defined, span, block.name.text), block.name);
    }
    return !block.members.empty();
}

const Expression* make_unary(Context& context, UnaryOperator operation, const Type* type, const Expression* operand,
                             Span span) {
    auto* node = make_node<UnaryExpression>(context, type, span);
    node->operation = operation;
    node->operand = operand;
    node->constness = Constness::Runtime;
    node->precision = type->has_components() ? Precision::High : Precision::None;
    add_operand(*node, *operand);
    return finish_node(context, node);
}

bool is_integer_scalar(const Type* type) {
    return type->is_scalar() && is_integer(type->scalar);
}

/// Why the operator does not apply, or nothing if it does.
std::string_view find_misfit(BinaryOperator operation, const Type* left, const Type* right) {
    if (operation == BinaryOperator::Add) {
        return is_integer_scalar(left) || is_integer_scalar(right) ? "" : "only an integer can be added to a reference";
    }
    if (operation == BinaryOperator::Subtract) {
        const bool fits = left->is_reference() && (left == right || is_integer_scalar(right));
        return fits ? "" : "only an integer or a reference of the same type can be taken from a reference";
    }
    return "convert the reference to 'uint64_t' or 'uvec2' first";
}

bool check_has_size(Context& context, const Type* reference, std::string_view spelling, Span span) {
    if (!check_is_defined(context, reference, span)) {
        return false;
    }
    const Member& last = reference->element->structure->members.back();
    if (last.type->is_unsized_array()) {
        note_declaration(
            context.report(reference_without_size, span, spelling, context.spell(reference), last.name.text),
            last.name);
    }
    return !last.type->is_unsized_array();
}

const Expression* widen(Context& context, const Expression* operand) {
    const Type* wide = numeric_type(ScalarKind::Int64);
    if (operand->type->is_reference() || operand->type == wide) {
        return operand;
    }
    auto* node = make_node<ConversionExpression>(context, wide, operand->span);
    node->operand = operand;
    add_operand(*node, *operand);
    return finish_node(context, node);
}

}  // namespace

const Expression* dereference(Context& context, const Expression* reference) {
    if (!check_read(context, reference) || !check_is_defined(context, reference->type, reference->span)) {
        return make_error(context, reference->span);
    }
    return make_unary(context, UnaryOperator::Dereference, reference->type->element, reference, reference->span);
}

const Expression* check_reference_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    const Type* other = type->is_reference() ? arguments[0]->type : type;
    const bool is_pair = other == numeric_type(ScalarKind::Uint32, 2);
    if (arguments.size() != 1 || (!other->is_reference() && !is_pair && other != numeric_type(ScalarKind::Uint64))) {
        context.report(reference_conversion, span, context.spell(type));
        return make_error(context, span);
    }
    if (is_pair) {
        context.require(with(Extension::EXT_buffer_reference_uvec2), span,
                        "a conversion between a reference and 'uvec2'");
    }
    return make_unary(context, UnaryOperator::Reinterpret, type, arguments[0], span);
}

const Type* fit_reference_operands(Context& context, BinaryOperator operation, std::string_view spelling,
                                   const Expression*& left, const Expression*& right, Span sign) {
    if (const std::string_view misfit = find_misfit(operation, left->type, right->type); !misfit.empty()) {
        context
            .report(reference_operands, sign, spelling, context.spell(left->type), context.spell(right->type), misfit)
            .highlight(left->span)
            .highlight(right->span);
        return nullptr;
    }
    const Type* reference = left->type->is_reference() ? left->type : right->type;
    if (!context.require(with(Extension::EXT_buffer_reference2), sign, "arithmetic on a reference") ||
        !check_has_size(context, reference, spelling, sign)) {
        return nullptr;
    }
    left = widen(context, left);
    right = widen(context, right);
    if (left->is_error() || right->is_error()) {
        return nullptr;
    }
    return left->type == right->type ? numeric_type(ScalarKind::Int64) : reference;
}

}  // namespace sheen::front

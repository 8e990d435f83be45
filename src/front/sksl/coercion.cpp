#include "front/sksl/coercion.h"

#include "eval/convert.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"
#include "front/sksl/constants.h"

namespace sheen::front::sksl {
namespace {

/// A coercion costs the distance between two ranks, and narrows if it goes down.
uint32_t rank_of(const Type* type) {
    if (type->scalar == ScalarKind::Float64) {
        return 4;
    }
    if (is_float(type->scalar)) {
        constexpr uint32_t by_flavor[] = {2, 1, 0};
        return by_flavor[static_cast<unsigned>(type->flavor)];
    }
    return type->flavor == Flavor::Medium ? 0 : 3;
}

Cost component_cost(const Type* from, const Type* to) {
    if (from->scalar == ScalarKind::Bool || to->scalar == ScalarKind::Bool) {
        return impossible_cost;
    }
    if (from->flavor == Flavor::Literal && is_integer(from->scalar)) {
        return {};
    }
    if (to->flavor == Flavor::Literal) {
        return impossible_cost;
    }
    if (from->flavor == Flavor::Literal && from->scalar == to->scalar) {
        return {};
    }
    if (from->scalar != to->scalar && !(is_float(from->scalar) && is_float(to->scalar))) {
        return impossible_cost;
    }
    const uint32_t from_rank = rank_of(from);
    const uint32_t to_rank = rank_of(to);
    return to_rank >= from_rank ? Cost{.widening = to_rank - from_rank} : Cost{.narrowing = from_rank - to_rank};
}

/// The range check for the elements of an array that is constant or being constructed.
bool check_elements(Context& context, const Type* to, const Expression& array) {
    const auto* constant = array.get_if<ConstantExpression>();
    const auto* constructor = array.get_if<ConstructorExpression>();
    if ((constant == nullptr && constructor == nullptr) || has_overflowed(array) || !to->element->has_components()) {
        return true;
    }
    for (uint32_t index = 0; index < to->length->value; ++index) {
        const Expression* element = constant != nullptr ? make_constant(context, array.type->element,
                                                                        constant->value.elements[index], array.span)
                                                        : constructor->arguments[index];
        if (!check_range(context, to->element, *element)) {
            return false;
        }
    }
    return true;
}

const Expression* cast_constant(Context& context, const ConstantExpression& constant, const Type* to) {
    ConstantExpression* result = make_constant(context, to, constant.value, constant.span);
    result->precision = precision_of(to);
    result->has_overflowed = has_overflowed(constant);
    const ScalarKind from = stored_kind(constant.type);
    if (constant.wide_value != nullptr && to->scalar == ScalarKind::Float64) {
        result->value = {.components = {context.arena.make(Scalar::from_double(*constant.wide_value)), 1}};
    } else if (to->has_components() && from != to->scalar) {
        result->value = map_components(context.arena, to, [&](size_t index) {
            return eval::convert(from, to->scalar, constant.value.components[index]);
        });
    }
    return result;
}

}  // namespace

Cost coercion_cost(const Type* from, const Type* to) {
    if (same_type(from, to)) {
        return {};
    }
    if (from->is_array() && to->is_array()) {
        const bool is_as_long = from->length->kind == LengthKind::Literal && to->length->kind == LengthKind::Literal &&
                                from->length->value == to->length->value;
        // An array is converted by being relabelled, which cannot change how its numbers are stored.
        const bool is_stored_alike = innermost_element(from)->scalar == innermost_element(to)->scalar;
        return is_as_long && is_stored_alike ? coercion_cost(from->element, to->element) : impossible_cost;
    }
    if (!from->has_components() || from->kind != to->kind || from->rows != to->rows || from->columns != to->columns) {
        return impossible_cost;
    }
    return component_cost(from, to);
}

const Expression* try_coerce(Context& context, const Expression* expression, const Type* to) {
    if (innermost_element(expression->type)->is_error() || innermost_element(to)->is_error()) {
        return make_error(context, expression->span);
    }
    return can_coerce(context.language, expression->type, to) ? cast(context, expression, to) : nullptr;
}

const Expression* cast(Context& context, const Expression* expression, const Type* to) {
    if (expression->is_error() || same_type(expression->type, to)) {
        return expression;
    }
    if (!(to->is_array() ? check_elements(context, to, *expression) : check_range(context, to, *expression))) {
        return make_error(context, expression->span);
    }
    if (const auto* constant = expression->get_if<ConstantExpression>()) {
        return cast_constant(context, *constant, to);
    }
    auto* conversion = make_node<ConversionExpression>(context, to, expression->span);
    conversion->operand = expression;
    conversion->precision = precision_of(to);
    add_operand(*conversion, *expression);
    return finish_node(context, conversion);
}

Precision precision_of(const Type* type) {
    const Type* element = innermost_element(type);
    if (!element->has_components() || !takes_precision(element->scalar) || element->flavor == Flavor::Literal) {
        return Precision::None;
    }
    return element->flavor == Flavor::Medium ? Precision::Medium : Precision::High;
}

}  // namespace sheen::front::sksl

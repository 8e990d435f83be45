// Constructors (GLSL 4.60, section 5.4).

#include "front/check/access.h"
#include "front/check/call_errors.h"
#include "front/check/conversions.h"
#include "front/check/cooperative_operators.h"
#include "front/check/declarations.h"
#include "front/check/expressions.h"
#include "front/check/initializers.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/rays.h"
#include "front/check/references.h"
#include "front/sksl/coercion.h"
#include "front/sksl/expressions.h"

namespace sheen::front {
namespace {

constexpr diag::Error not_constructible{"not-constructible", "'{}' has no constructor"};
constexpr diag::Error constructor_without_arguments{"constructor-without-arguments",
                                                    "the constructor of '{}' needs arguments"};
constexpr diag::Error argument_without_components{"argument-without-components",
                                                  "cannot make '{}' from '{}', which has no components"};
constexpr diag::Error too_few_components{"too-few-components", "'{}' needs {} components, but gets {}"};
constexpr diag::Error unused_argument{"unused-argument", "'{}' is complete before this argument"};
constexpr diag::Error matrix_among_arguments{"matrix-among-arguments",
                                             "a matrix that is made from a matrix takes no other argument"};
constexpr diag::Error wrong_element_count{"wrong-element-count", "'{}' takes {} arguments, but gets {}"};
constexpr diag::Error element_mismatch{"element-mismatch", "{} of '{}' needs '{}', but gets '{}'"};
constexpr diag::Error invalid_sampler_constructor{"invalid-sampler-constructor",
                                                  "'{}' is made from a '{}' and a 'sampler' or 'samplerShadow'"};

constexpr Gate matrix_from_matrix_gate = since(120, 100);
constexpr Gate sampler_constructor_gate = always.under({Rules::Vulkan});

const Expression* make_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    auto* node = make_node<ConstructorExpression>(context, type, span);
    node->arguments = arguments;
    const bool has_precision =
        !innermost_element(type)->is_struct() && takes_precision(innermost_element(type)->scalar);
    for (const Expression* argument : arguments) {
        add_operand(*node, *argument);
        node->precision = has_precision ? higher(node->precision, argument->precision) : Precision::None;
    }
    return finish_node(context, node);
}

bool check_components(Context& context, const Type* type, Expressions arguments, Span span) {
    const unsigned needed = type->component_count();
    unsigned count = 0;
    for (const Expression* argument : arguments) {
        if (!argument->type->has_components()) {
            context.report(argument_without_components, argument->span, context.spell(type),
                           context.spell(argument->type));
            return false;
        }
        if (type->is_matrix() && argument->type->is_matrix() && arguments.size() > 1) {
            context.report(matrix_among_arguments, argument->span);
            return false;
        }
        if (type->is_matrix() && argument->type->is_matrix() &&
            !context.require(matrix_from_matrix_gate, argument->span, "making a matrix from a matrix")) {
            return false;
        }
        if (!check_narrow_conversion(context, type, *argument)) {
            return false;
        }
        if (count >= needed) {
            context.report(unused_argument, argument->span, context.spell(type));
            return false;
        }
        count += argument->type->component_count();
    }
    const bool resizes_matrix = type->is_matrix() && arguments[0]->type->is_matrix();
    if (count < needed && count != 1 && !resizes_matrix) {
        context.report(too_few_components, span, context.spell(type), needed, count);
        return false;
    }
    return true;
}

const Expression* construct_numeric(Context& context, const Type* type, Expressions arguments, Span span) {
    if (context.language.is_sksl()) {
        return sksl::check_numeric_constructor(context, type, arguments, span);
    }
    if (!check_components(context, type, arguments, span)) {
        return make_error(context, span);
    }
    const Expression* first = arguments[0];
    if (first->type == type || with_scalar(first->type, type->scalar) != type) {
        return make_constructor(context, type, arguments, span);
    }
    auto* conversion = make_node<ConversionExpression>(context, type, span);
    conversion->operand = first;
    conversion->precision = takes_precision(type->scalar) ? first->precision : Precision::None;
    add_operand(*conversion, *first);
    return finish_node(context, conversion);
}

const Expression* construct_sampler(Context& context, const Type* type, Expressions arguments, Span span) {
    if (!context.require(sampler_constructor_gate, span, "a sampler constructor")) {
        return make_error(context, span);
    }
    ImageShape shape = type->image;
    shape.is_shadow = false;
    const Type* texture = opaque_type(TypeKind::Texture, type->scalar, shape);
    if (arguments.size() != 2 || arguments[0]->type != texture || arguments[1]->type->kind != TypeKind::Sampler) {
        context.report(invalid_sampler_constructor, span, context.spell(type), context.spell(texture));
        return make_error(context, span);
    }
    auto* node = make_node<ConstructorExpression>(context, type, span);
    node->arguments = arguments;
    node->precision = arguments[0]->precision;
    add_operand(*node, *arguments[0]);
    add_operand(*node, *arguments[1]);
    return finish_node(context, node);
}

const Type* size_from_arguments(Context& context, const Type* type, Expressions arguments) {
    const ArrayLength counted = {.kind = LengthKind::Literal, .value = static_cast<uint32_t>(arguments.size())};
    const Type* element = size_like(context, type->element, arguments[0]->type);
    return array_type(context.arena, element, type->is_unsized_array() ? counted : *type->length);
}

const Expression* convert_element(Context& context, const Type* type, size_t index, const Expression* argument) {
    const Type* wanted = type->is_array() ? type->element : type->structure->members[index].type;
    if (const Expression* converted = try_convert(context, argument, wanted)) {
        return converted;
    }
    const std::string_view element =
        type->is_array() ? diag::format_text(context.arena, "element {}", index)
                         : diag::format_text(context.arena, "member '{}'", type->structure->members[index].name.text);
    const diag::Report report = context.report(element_mismatch, argument->span, element, context.spell(type),
                                               context.spell(wanted), context.spell(argument->type));
    suggest_constructor(context, report, argument->type, wanted);
    return make_error(context, argument->span);
}

const Expression* construct_aggregate(Context& context, const Type* type, Expressions arguments, Span span) {
    if (type->is_array() && !require_array_values(context, type, span)) {
        return make_error(context, span);
    }
    if (context.language.is_sksl() && arguments.size() == 1 &&
        !sksl::coercion_cost(arguments[0]->type, type).is_impossible) {
        return sksl::widen_span(sksl::cast(context, arguments[0], type), span);
    }
    if (type->is_array()) {
        type = size_from_arguments(context, type, arguments);
    }
    const size_t count = type->is_array() ? type->length->value : type->structure->members.size();
    if (arguments.size() != count) {
        context.report(wrong_element_count, span, context.spell(type), count, arguments.size());
        return make_error(context, span);
    }
    const std::span<const Expression*> elements = context.arena.make_array<const Expression*>(count);
    for (size_t index = 0; index < count; ++index) {
        elements[index] = convert_element(context, type, index, arguments[index]);
        if (elements[index]->is_error()) {
            return make_error(context, span);
        }
    }
    return make_aggregate(context, type, elements, span);
}

bool has_constructor(const Language& language, const Type* type) {
    if (language.is_sksl() &&
        (type->is_unsized_array() || contents_of(type).has_any({Content::Opaque, Content::AtomicUint}))) {
        return false;
    }
    if (type->is_parameterized()) {
        return type->is_cooperative_matrix();
    }
    return type->has_components() || type->kind == TypeKind::CombinedSampler ||
           (!innermost_element(type)->is_void() && !contents_of(type).has_any({Content::Opaque, Content::Spirv}));
}

}  // namespace

const Expression* make_aggregate(Context& context, const Type* type, Expressions elements, Span span) {
    const Expression whole = {.span = span, .type = type};
    if (!check_type_size(context, type, span) || !check_whole_value(context, &whole, "construct")) {
        return make_error(context, span);
    }
    return make_constructor(context, type, elements, span);
}

const Expression* check_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    bool is_sound = !innermost_element(type)->is_error();
    for (const Expression* argument : arguments) {
        is_sound = check_read(context, argument) && !argument->is_error() && is_sound;
    }
    if (!is_sound) {
        return make_error(context, span);
    }
    if (type->kind == TypeKind::AccelerationStructure) {
        return construct_acceleration_structure(context, arguments, span);
    }
    if (!has_constructor(context.language, type)) {
        // Vulkan's texture types have the names of old lookup functions.
        const bool is_lookup = !arguments.empty() && arguments[0]->type->kind == TypeKind::CombinedSampler;
        if (!is_lookup || !report_retired_function(context, context.spell(type), span)) {
            context.report(not_constructible, span, context.spell(type));
        }
        return make_error(context, span);
    }
    if (arguments.empty()) {
        context.report(constructor_without_arguments, span, context.spell(type));
        return make_error(context, span);
    }
    if (type->is_reference() || (type->has_components() && arguments[0]->type->is_reference())) {
        return check_reference_constructor(context, type, arguments, span);
    }
    if (type->has_components()) {
        return construct_numeric(context, type, arguments, span);
    }
    if (type->kind == TypeKind::CombinedSampler) {
        return construct_sampler(context, type, arguments, span);
    }
    if (type->is_cooperative_matrix()) {
        return construct_cooperative_matrix(context, type, arguments, span);
    }
    return construct_aggregate(context, type, arguments, span);
}

}  // namespace sheen::front

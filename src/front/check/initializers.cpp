#include "front/check/initializers.h"

#include <optional>

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/expressions.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error initializer_mismatch{"initializer-mismatch", "cannot initialize '{}' with '{}'"};
constexpr diag::Error list_for_single_value{"list-for-single-value", "'{}' cannot be initialized with a list"};
constexpr diag::Error wrong_item_count{"wrong-item-count", "'{}' takes a list of {} items, but this one has {}"};
constexpr diag::Error nested_null_initializer{"nested-null-initializer",
                                              "'{{}}' can only initialize a whole variable, not a part of one"};
constexpr diag::Error type_without_null{"type-without-null", "'{{}}' cannot initialize '{}', which {}"};

const Expression* check_value(Context& context, const Type* type, const Expression* value) {
    if (value->is_error() || !check_read(context, value) || !check_whole_value(context, value, "copy") ||
        (type->is_array() && !require_array_values(context, type, value->span))) {
        return make_error(context, value->span);
    }
    type = size_like(context, type, value->type);
    if (const Expression* converted = try_convert(context, value, type)) {
        return converted;
    }
    const diag::Report report =
        context.report(initializer_mismatch, value->span, context.spell(type), context.spell(value->type));
    suggest_constructor(context, report, value->type, type);
    return make_error(context, value->span);
}

/// How many items a list for `type` must have. Zero where it takes no list.
uint32_t expected_item_count(const Type* type, const Initializer& list) {
    switch (type->kind) {
        case TypeKind::Vector:
            return type->rows;
        case TypeKind::Matrix:
            return type->columns;
        case TypeKind::Array:
            return type->is_unsized_array() ? list.item_count : type->length->value;
        case TypeKind::Struct:
            return static_cast<uint32_t>(type->structure->members.size());
        default:
            return 0;
    }
}

const Type* item_type(const Type* type, size_t index) {
    return type->is_struct() ? type->structure->members[index].type : indexed_type(type);
}

const Expression* check_list(Context& context, const Type* type, const Initializer& list) {
    const uint32_t count = expected_item_count(type, list);
    if (count == 0) {
        context.report(list_for_single_value, list.span, context.spell(type));
        return make_error(context, list.span);
    }
    if (count != list.item_count) {
        context.report(wrong_item_count, list.span, context.spell(type), count, list.item_count);
        return make_error(context, list.span);
    }
    const std::span<const Expression*> items = context.arena.make_array<const Expression*>(count);
    for (size_t index = 0; index < count; ++index) {
        items[index] = check_initializer(context, item_type(type, index), list.items[index]);
        if (items[index]->is_error()) {
            return make_error(context, list.span);
        }
        if (index == 0 && type->is_array()) {
            // The first item settles the inner sizes for the rest.
            const ArrayLength counted = {.kind = LengthKind::Literal, .value = count};
            type = array_type(context.arena, items[0]->type, type->is_unsized_array() ? counted : *type->length);
        }
    }
    return make_aggregate(context, type, items, list.span);
}

/// Nothing if the type has a part that the tree has no constants of.
std::optional<Constant> null_constant(Arena& arena, const Type* type) {
    if (type->has_components()) {
        return map_components(arena, type, [](size_t) { return Scalar(); });
    }
    if (!type->is_array() && !type->is_struct()) {
        return std::nullopt;
    }
    const size_t count = type->is_array() ? type->length->value : type->structure->members.size();
    const std::span<Constant> elements = arena.make_array<Constant>(count);
    for (size_t index = 0; index < count; ++index) {
        const std::optional<Constant> element =
            type->is_array() && index > 0 ? elements[0] : null_constant(arena, item_type(type, index));
        if (!element) {
            return std::nullopt;
        }
        elements[index] = *element;
    }
    return Constant{.elements = elements.data()};
}

std::string_view obstacle_to_null(Contents contents, bool needs_constant) {
    if (contents.has(Content::UnsizedArray)) {
        return "has no size";
    }
    if (contents.has_any({Content::Opaque, Content::Reference, Content::Spirv})) {
        return "is or holds an opaque type or a reference";
    }
    return needs_constant && contents.has(Content::SpecializedArray) ? "is constant, but has a specialized size" : "";
}

}  // namespace

const Type* size_like(Context& context, const Type* type, const Type* example) {
    if (!type->is_array() || !example->is_array()) {
        return type;
    }
    const Type* element = size_like(context, type->element, example->element);
    return array_type(context.arena, element, type->is_unsized_array() ? *example->length : *type->length);
}

const Expression* check_null_initializer(Context& context, const Type* type, bool needs_constant, Span span) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Error) ||
        !context.require(with(Extension::EXT_null_initializer), span, "an empty initializer")) {
        return make_error(context, span);
    }
    if (const std::string_view obstacle = obstacle_to_null(contents, needs_constant); !obstacle.empty()) {
        context.report(type_without_null, span, context.spell(type), obstacle);
        return make_error(context, span);
    }
    if (const std::optional<Constant> value = needs_constant ? null_constant(context.arena, type) : std::nullopt) {
        return make_constant(context, type, *value, span);
    }
    auto* node = make_node<ConstructorExpression>(context, type, span);
    node->constness = Constness::Runtime;
    return node;
}

const Expression* check_initializer(Context& context, const Type* type, const Initializer& initializer) {
    if (innermost_element(type)->is_error()) {
        return make_error(context, initializer.span);
    }
    if (initializer.expression != nullptr) {
        return check_value(context, type, initializer.expression);
    }
    if (initializer.is_null()) {
        context.report(nested_null_initializer, initializer.span);
        return make_error(context, initializer.span);
    }
    return check_list(context, type, initializer);
}

}  // namespace sheen::front

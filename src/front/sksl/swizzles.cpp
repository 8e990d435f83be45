// Swizzles, which in SkSL may hold the constants 0 and 1, name the sides of a rectangle, and apply to scalars.

#include "eval/convert.h"
#include "front/check/access.h"
#include "front/check/nodes.h"
#include "front/sksl/coercion.h"
#include "front/sksl/expressions.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error invalid_swizzle_mask{"invalid-swizzle-mask", "'{}' is not a swizzle of '{}': {}"};

constexpr std::string_view letters = "xyzwrgbastpqLTRB";
constexpr unsigned most_components = 4;

/// Components in the order that a swizzle gives them.
struct Selection {
    uint8_t components[most_components] = {};
    unsigned count = 0;

    void add(size_t component) {
        components[count] = static_cast<uint8_t>(component);
        ++count;
    }
};

bool is_constant_letter(char letter) {
    return letter == '0' || letter == '1';
}

/// Collects what the letters of `mask` select. Returns what is wrong with it, if anything is.
std::string_view read_mask(Context& context, std::string_view mask, const Type* base, Selection& selection) {
    size_t set = std::string_view::npos;
    for (size_t index = 0; index < mask.size(); ++index) {
        const size_t position = letters.find(mask[index]);
        const bool is_foreign =
            position == std::string_view::npos || (selection.count > 0 && position / most_components != set);
        if (is_foreign && !is_constant_letter(mask[index])) {
            return "take all letters from 'xyzw', 'rgba', 'stpq' or 'LTRB', beside '0' and '1'";
        }
        if (index == most_components) {
            return "it selects more than 4 components";
        }
        if (is_constant_letter(mask[index])) {
            continue;
        }
        if (position % most_components >= base->rows) {
            return diag::format_text(context.arena, "there is no component '{}'", mask.substr(index, 1));
        }
        set = position / most_components;
        selection.add(position % most_components);
    }
    return selection.count == 0 ? "it selects no component, only constants" : "";
}

bool keeps_everything(const Selection& selection, const Type* base) {
    for (unsigned index = 0; index < selection.count; ++index) {
        if (selection.components[index] != index) {
            return false;
        }
    }
    return selection.count == base->rows;
}

const Expression* select(Context& context, const Expression* base, Selection selection, Span span) {
    if (base->is_error()) {
        return base;
    }
    if (const auto* inner = base->get_if<SwizzleExpression>()) {
        for (unsigned index = 0; index < selection.count; ++index) {
            selection.components[index] = inner->components[selection.components[index]];
        }
        base = inner->base;
    }
    if (keeps_everything(selection, base->type)) {
        return widen_span(base, span);
    }
    auto* swizzle = make_node<SwizzleExpression>(context, with_shape(base->type, selection.count), span);
    swizzle->base = base;
    swizzle->precision = precision_of(swizzle->type);
    unsigned seen = 0;
    for (unsigned index = 0; index < selection.count; ++index) {
        const uint8_t component = selection.components[index];
        swizzle->components[index] = component;
        swizzle->repeats_a_component = swizzle->repeats_a_component || (seen & (1U << component)) != 0;
        seen |= 1U << component;
    }
    add_operand(*swizzle, *base);
    return finish_node(context, swizzle);
}

/// `v.x1y` becomes `float3(v.xy, 1).xzy`, so that `v` is evaluated once.
const Expression* add_constants(Context& context, const Expression* selected, std::string_view mask, Span span) {
    const Type* type = with_shape(selected->type, static_cast<unsigned>(mask.size()));
    const unsigned letter_count = selected->type->rows;
    const std::span<const Expression*> parts =
        context.arena.make_array<const Expression*>(1 + type->rows - letter_count);
    parts[0] = selected;
    Selection order;
    unsigned constant_count = 0;
    for (const char letter : mask) {
        if (!is_constant_letter(letter)) {
            order.add(order.count - constant_count);
            continue;
        }
        order.add(letter_count + constant_count);
        ++constant_count;
        const Scalar* value = context.arena.make(letter == '1' ? eval::one(type->scalar) : Scalar{});
        parts[constant_count] = make_constant(context, with_shape(type, 1), {.components = {value, 1}}, span);
    }
    return select(context, make_numeric_constructor(context, type, parts, span), order, span);
}

}  // namespace

const Expression* check_swizzle(Context& context, const Expression* base, const Identifier& name, Span span) {
    Selection selection;
    if (const std::string_view problem = read_mask(context, name.text, base->type, selection); !problem.empty()) {
        note_use(base);
        context.report(invalid_swizzle_mask, name.span, name.text, context.spell(base->type), problem);
        return make_error(context, span);
    }
    const Expression* selected = select(context, cast(context, base, without_literal(base->type)), selection, span);
    if (selected->is_error() || selection.count == name.text.size()) {
        return selected;
    }
    return check_read(context, selected) ? add_constants(context, selected, name.text, span)
                                         : make_error(context, span);
}

}  // namespace sheen::front::sksl

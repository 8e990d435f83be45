// Members and swizzles (GLSL 4.60, sections 5.5 and 5.7).

#include "base/spelling.h"
#include "front/check/access.h"
#include "front/check/expressions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/references.h"
#include "front/interface/builtin_varyings.h"
#include "front/interface/interface.h"
#include "front/sksl/expressions.h"

namespace sheen::front {
namespace {

constexpr diag::Error no_such_member{"no-such-member", "'{}' has no member '{}'"};
constexpr diag::Error invalid_swizzle{"invalid-swizzle", "'{}' is not a swizzle: {}"};
constexpr diag::Error swizzle_out_of_range{"swizzle-out-of-range", "'{}' has no component '{}'"};

constexpr Gate scalar_swizzle_gate = since(420, never).or_with(Extension::ARB_shading_language_420pack);

constexpr std::string_view swizzle_letters = "xyzwrgbastpq";
constexpr size_t letters_in_a_set = 4;

const Expression* check_member(Context& context, const Expression* base, const Identifier& name, Span span) {
    const Struct& structure = *base->type->structure;
    for (uint32_t index = 0; index < structure.members.size(); ++index) {
        if (structure.members[index].name.id == name.id) {
            return make_member(context, base, index, span);
        }
    }
    if (const Expression* varying = select_fixed_varying(context, *base, name, span)) {
        return varying;
    }
    SpellingSuggester suggester(name.text);
    for (const Member& member : structure.members) {
        suggester.consider(member.name.text);
    }
    const diag::Report report = context.report(no_such_member, name.span, context.spell(base->type), name.text);
    note_declaration(report.suggest(suggester.best()), structure.name);
    note_use(base);
    return make_error(context, span);
}

size_t letter_position(char letter) {
    size_t position = 0;
    while (position < swizzle_letters.size() && swizzle_letters[position] != letter) {
        ++position;
    }
    return position;
}

/// Fills in the components that `name` selects from `base`, or reports what is wrong with it.
bool read_swizzle(Context& context, const Type* base, const Identifier& name, SwizzleExpression& swizzle) {
    const size_t set = letter_position(name.text[0]) / letters_in_a_set;
    unsigned seen = 0;
    for (size_t index = 0; index < name.text.size(); ++index) {
        const size_t position = letter_position(name.text[index]);
        const size_t component = position % letters_in_a_set;
        if (position == swizzle_letters.size() || position / letters_in_a_set != set) {
            context.report(invalid_swizzle, name.span, name.text, "take all letters from 'xyzw', 'rgba' or 'stpq'");
            return false;
        }
        if (index == letters_in_a_set) {
            context.report(invalid_swizzle, name.span, name.text, "it selects more than 4 components");
            return false;
        }
        if (component >= base->rows) {
            context.report(swizzle_out_of_range, name.span, context.spell(base), name.text.substr(index, 1));
            return false;
        }
        swizzle.components[index] = static_cast<uint8_t>(component);
        swizzle.repeats_a_component = swizzle.repeats_a_component || (seen & (1U << component)) != 0;
        seen |= 1U << component;
    }
    return true;
}

void merge_swizzles(SwizzleExpression& outer, const SwizzleExpression& inner) {
    outer.base = inner.base;
    outer.repeats_a_component = outer.repeats_a_component || inner.repeats_a_component;
    for (unsigned index = 0; index < outer.type->rows; ++index) {
        outer.components[index] = inner.components[outer.components[index]];
    }
}

const Expression* check_swizzle(Context& context, const Expression* base, const Identifier& name, Span span) {
    auto* swizzle = make_node<SwizzleExpression>(context, nullptr, span);
    if ((base->type->is_scalar() && !context.require(scalar_swizzle_gate, name.span, "a swizzle of a scalar")) ||
        !read_swizzle(context, base->type, name, *swizzle) ||
        (name.text.size() > 1 && !check_narrow_use(context, base->type, name.span, "a swizzle of"))) {
        note_use(base);
        return make_error(context, span);
    }
    swizzle->type = numeric_type(base->type->scalar, static_cast<unsigned>(name.text.size()));
    swizzle->base = base;
    swizzle->precision = base->precision;
    if (const auto* inner = base->get_if<SwizzleExpression>()) {
        merge_swizzles(*swizzle, *inner);
    }
    add_operand(*swizzle, *swizzle->base);
    return finish_node(context, swizzle);
}

}  // namespace

const Expression* make_member(Context& context, const Expression* base, uint32_t index, Span span) {
    if (base->is_error()) {
        return base;
    }
    Member& member = base->type->structure->members[index];
    member.is_used = true;
    if (innermost_element(member.type)->is_error()) {
        return make_error(context, span);
    }
    auto* node = make_node<MemberExpression>(context, member.type, span);
    node->base = base;
    node->index = index;
    node->precision = member.qualifiers.precision;
    add_operand(*node, *base);
    if (member.qualifiers.builtin != BuiltinVariable{}) {
        check_builtin_use(context, *node);
    }
    return finish_node(context, node);
}

const Expression* check_selection(Context& context, const Expression* base, const Identifier& name) {
    const Span span = join(base->span, name.span);
    const Type* type = base->type;
    if (type->is_struct()) {
        return check_member(context, base, name, span);
    }
    if (type->is_reference()) {
        const Expression* block = dereference(context, base);
        return block->is_error() ? block : check_member(context, block, name, span);
    }
    if (type->is_vector() || type->is_scalar()) {
        return context.language.is_sksl() ? sksl::check_swizzle(context, base, name, span)
                                          : check_swizzle(context, base, name, span);
    }
    if (!type->is_error()) {
        const diag::Report report = context.report(no_such_member, name.span, context.spell(type), name.text);
        if (name.text == "length" && !context.language.is_sksl()) {
            report.suggest("length()");
        } else if (type->is_array() || type->is_matrix()) {
            report.note({}, "pick {} with '[]' first", type->is_array() ? "an element" : "a column");
        }
    }
    note_use(base);
    return make_error(context, span);
}

}  // namespace sheen::front

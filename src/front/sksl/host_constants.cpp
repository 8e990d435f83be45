// `sk_Caps.NAME` and `sk_Args.NAME`, whose values the host gives.

#include "base/numbers.h"
#include "front/check/nodes.h"
#include "front/sksl/constants.h"
#include "front/sksl/host_values.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/wide_literals.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error host_constant_in_effect{"sksl-host-constant-in-effect",
                                              "a runtime effect cannot use '{}'; pass the value as a uniform"};
constexpr diag::Error host_constant_unnamed{"sksl-host-constant-unnamed", "'{}' needs a member, as in '{}.NAME'"};
constexpr diag::Error host_constant_unset{"sksl-host-constant-unset", "'{}.{}' is not set; give '{} {}=VALUE'"};
constexpr diag::Error host_constant_value{
    "sksl-host-constant-value",
    "'{} {}={}' is not 'true', 'false' or a decimal number that an 'int' or a 'float' holds"};

/// Takes the digits off the front of `text`, and says whether there were any.
bool skip_digits(std::string_view& text) {
    const size_t length = parse_integer(text, 10).length;
    text.remove_prefix(length);
    return length != 0;
}

bool skip_one_of(std::string_view& text, std::string_view characters) {
    const bool is_there = !text.empty() && characters.find(text.front()) != std::string_view::npos;
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

bool is_decimal(std::string_view text) {
    bool has_digits = skip_digits(text);
    if (skip_one_of(text, ".")) {
        has_digits = skip_digits(text) || has_digits;
    }
    if (skip_one_of(text, "eE")) {
        skip_one_of(text, "+-");
        has_digits = skip_digits(text) && has_digits;
    }
    return has_digits && text.empty();
}

/// A number is a literal, so that it suits whatever it meets. Null if `text` is no value.
const Expression* read_value(Context& context, std::string_view text, Span span) {
    if (text == "true" || text == "false") {
        return make_scalar_constant(context, ScalarKind::Bool, Scalar::from_bool(text == "true"), span);
    }
    const bool is_negative = text.starts_with('-');
    skip_one_of(text, "+-");
    if (!is_decimal(text)) {
        return nullptr;
    }
    const ParsedInteger whole = parse_integer(text, 10);
    if (whole.length != text.size()) {
        const bool fits = parse_float<float>(text).range != FloatRange::TooLarge;
        return fits ? make_wide_literal(context, text, is_negative, span) : nullptr;
    }
    if (whole.overflows || whole.value > uint64_t{INT32_MAX} + (is_negative ? 1 : 0)) {
        return nullptr;
    }
    const auto size = static_cast<int64_t>(whole.value);
    return make_literal(context, ScalarKind::Int64, Scalar::from_signed(is_negative ? -size : size), span);
}

}  // namespace

bool names_host_constants(const Context& context, const Identifier& name) {
    return (name.text == "sk_Caps" || name.text == "sk_Args") && context.scopes.find(name.id) == nullptr;
}

const Expression* check_host_constant(Context& context, const Identifier& group, const Identifier& name) {
    const Span span = name.id ? join(group.span, name.span) : group.span;
    if (context.language.is_runtime_effect()) {
        context.report(host_constant_in_effect, group.span, group.text);
        return make_error(context, span);
    }
    if (!name.id) {
        context.report(host_constant_unnamed, span, group.text, group.text);
        return make_error(context, span);
    }
    const bool is_cap = group.text == "sk_Caps";
    const std::string_view flag = is_cap ? "--cap" : "--arg";
    const HostValue* given = nullptr;
    SpellingSuggester suggester(name.text);
    for (const HostValue& entry : is_cap ? context.host_values->caps : context.host_values->args) {
        given = entry.name == name.text ? &entry : given;
        suggester.consider(entry.name);
    }
    if (given == nullptr) {
        context.report(host_constant_unset, span, group.text, name.text, flag, name.text).suggest(suggester.best());
        return make_error(context, span);
    }
    if (const Expression* value = read_value(context, given->value, span)) {
        return value;
    }
    context.report(host_constant_value, span, flag, name.text, given->value);
    return make_error(context, span);
}

}  // namespace sheen::front::sksl

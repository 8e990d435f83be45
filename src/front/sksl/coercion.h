#pragma once

#include <compare>
#include <cstdint>

#include "front/check/context.h"
#include "front/tree/expression.h"

// SkSL's implicit conversions. A number changes its precision but not its kind, and an integer literal becomes any
// number. `try_convert` and `converts_implicitly` lead here.

namespace sheen::front::sksl {

/// Costs add up over a call's arguments. The lesser one is better: any widening beats any narrowing.
struct Cost {
    bool is_impossible = false;
    uint32_t narrowing = 0;
    uint32_t widening = 0;

    constexpr auto operator<=>(const Cost&) const = default;

    constexpr Cost operator+(const Cost& other) const {
        return {is_impossible || other.is_impossible, narrowing + other.narrowing, widening + other.widening};
    }

    /// Only runtime effects narrow implicitly.
    constexpr bool is_allowed(const Language& language) const {
        return !is_impossible && (narrowing == 0 || language.is_runtime_effect());
    }
};

constexpr Cost impossible_cost = {.is_impossible = true};

Cost coercion_cost(const Type* from, const Type* to);

inline bool can_coerce(const Language& language, const Type* from, const Type* to) {
    return coercion_cost(from, to).is_allowed(language);
}

/// `expression` as a `to`, or null if it cannot be coerced. Reports a constant that `to` cannot hold, and then gives
/// poison, as it does for poison on either side.
const Expression* try_coerce(Context& context, const Expression* expression, const Type* to);

/// Gives a value another type of the same shape, whether or not that may happen implicitly. Reports a
/// constant that `to` cannot hold.
const Expression* cast(Context& context, const Expression* expression, const Type* to);

/// For an operand that takes its operation's place. The node is new, and nothing else refers to it yet.
inline const Expression* widen_span(const Expression* operand, Span span) {
    const_cast<Expression*>(operand)->span = span;
    return operand;
}

/// `float` or `int` for the type of a literal, and otherwise `type`.
inline const Type* without_literal(const Type* type) {
    return type->flavor == Flavor::Literal ? with_flavor(type, Flavor::Plain) : type;
}

/// What a variable, a member, a parameter or an operation of this type is lowered with.
Precision precision_of(const Type* type);

}  // namespace sheen::front::sksl

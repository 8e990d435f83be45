#pragma once

#include <span>

#include "front/check/context.h"
#include "front/tree/expression.h"

namespace sheen::front {

/// What follows the `=` of a declaration: an expression, or a list in braces.
struct Initializer {
    const Expression* expression = nullptr;  ///< Null for a list.
    const Initializer* items = nullptr;
    uint32_t item_count = 0;
    Span span;

    /// `{}`
    bool is_null() const {
        return expression == nullptr && item_count == 0;
    }
};

/// The initialiser as a value of `type`, with the sizes that `type` leaves open taken from it (GLSL 4.60, section
/// 4.1.11). Poison after an error.
const Expression* check_initializer(Context& context, const Type* type, const Initializer& initializer);

/// `{}` as a value of `type` (GL_EXT_null_initializer). It is spelt out as a constant only where one is needed.
const Expression* check_null_initializer(Context& context, const Type* type, bool needs_constant, Span span);

/// `type`, with each dimension that lacks a size taking that of `example`.
const Type* size_like(Context& context, const Type* type, const Type* example);

}  // namespace sheen::front

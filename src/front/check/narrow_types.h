#pragma once

#include <string_view>

#include "front/check/context.h"
#include "front/tree/expression.h"

// Types that have few operations: bfloat16, and the 8-bit and 16-bit numbers of a source that enables only
// GL_EXT_shader_8bit_storage or GL_EXT_shader_16bit_storage for them.

namespace sheen::front {

/// Reports numbers in `type` that may only be loaded, stored and converted. `use` reads well before the type's name:
/// "a swizzle of".
bool check_not_storage_only(Context& context, const Type* type, Span span, std::string_view use);

/// The same, but quick for the types of the core language. `type` may be any.
inline bool check_narrow_use(Context& context, const Type* type, Span span, std::string_view use) {
    return (type->has_components() && bit_width(type->scalar) >= 32) ||
           check_not_storage_only(context, type, span, use);
}

bool check_narrow_operand(Context& context, const Expression& operand);

/// Reports an operand that no operator can compute with, or none without a further extension.
inline bool check_computable(Context& context, const Expression& operand) {
    const Type* type = operand.type;
    return (type->has_components() && bit_width(type->scalar) >= 32) || check_narrow_operand(context, operand);
}

/// Reports a constructor of `type` that would convert between bfloat16 and bool.
bool check_narrow_conversion(Context& context, const Type* type, const Expression& argument);

/// An integer scalar as one of at least 32 bits, for an index or a selector.
const Expression* promote_integer(Context& context, const Expression* integer);

}  // namespace sheen::front

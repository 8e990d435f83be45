#pragma once

#include <cstdint>

namespace sheen::write::text {

/// How tightly an expression binds in the languages that descend from C, the loosest first.
enum class Precedence : uint8_t {
    Assignment,  ///< What an argument, an index or an initializer may be.
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Unary,
    Postfix,  ///< Also names, calls and literals without a sign.
};

}  // namespace sheen::write::text

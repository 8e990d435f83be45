#pragma once

#include "front/check/context.h"

namespace sheen::front {

/// What an expression may be made of, besides constants, operators without side effects, constructors and selections.
struct PureOperations {
    bool (*is_allowed)(const Context&, const Variable&) = nullptr;
    bool allows_builtin_calls = false;
    bool allows_sequences = false;
};

/// The first part of `expression` that is anything else, or null.
const Expression* find_foreign_part(const Context& context, const Expression& expression,
                                    const PureOperations& operations);

}  // namespace sheen::front

#pragma once

#include <cstddef>
#include <span>

#include "front/builtins/function_table.h"
#include "front/builtins/signature.h"
#include "front/check/context.h"

// Choosing among the functions of one name (GLSL 4.60, section 6.1).

namespace sheen::front {

/// Everything that a name may call.
struct OverloadSet {
    Function* first_function = nullptr;
    std::span<const Signature> signatures;  ///< Whatever their gates.
};

/// One of the user's functions, or a built-in signature with its choices made, or nothing.
struct Overload {
    Function* function = nullptr;
    const Signature* signature = nullptr;
    Binding binding;

    explicit operator bool() const {
        return function != nullptr || signature != nullptr;
    }

    size_t required_count() const;
    size_t parameter_count() const;
    const Type* parameter_type(Arena& arena, size_t index) const;
    Direction direction(size_t index) const;
};

struct Resolution {
    Overload best;   ///< Nothing, if no overload takes the arguments.
    Overload rival;  ///< One that is no worse than `best`, if the call is ambiguous.
};

/// The overload that takes the arguments as they are, if there is one. The user's come before the built-in ones.
Overload find_exact_overload(const Context& context, const OverloadSet& overloads, Expressions arguments);

/// The overload that takes the arguments with the best conversions.
Resolution rank_overloads(Context& context, const OverloadSet& overloads, Expressions arguments);

/// The overload of `signature` that comes nearest to the arguments.
Overload nearest_overload(const Signature& signature, Expressions arguments);

/// The overload of `signature` that takes the arguments, converted or not, whatever the signature's gate.
Overload find_fitting_overload(Context& context, const Signature& signature, Expressions arguments);

/// Whether the parameter at `index` takes `argument`, converted or not.
bool fits(Context& context, const Overload& overload, size_t index, const Expression& argument);

}  // namespace sheen::front

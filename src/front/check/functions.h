#pragma once

#include <span>

#include "front/check/context.h"
#include "front/check/declared.h"

// Function declarations and definitions (GLSL 4.60, section 6.1).

namespace sheen::front {

/// A function's header. `result` holds its name, its return type and the qualifiers before that.
struct Prototype {
    Declarator result;
    std::span<const Declarator> parameters;  ///< Some may be nameless.
};

/// Checks a header, and makes a function of it that is not declared.
Function* make_function(Context& context, const Prototype& prototype, bool has_body);

void declare_function(Context& context, const Prototype& prototype);

/// Declares the name of a function whose header could not be read, so that calls of it are silent.
void declare_faulty_function(Context& context, const Identifier& name);

/// Declares the function, makes it `context.function`, and opens the scope that its parameters and body share.
void begin_function(Context& context, const Prototype& prototype);

void end_function(Context& context, const BlockStatement* body);

/// After the last declaration: finds the entry point, and reports recursion and calls of functions without a body.
/// `end` is where the source ends.
void check_call_graph(Context& context, Span end);

}  // namespace sheen::front

#pragma once

#include "front/check/context.h"

// SkSL's rules for statements and whole functions. The checker calls these only for SkSL.
//
// A statement that a constant decides is replaced by what is left of it as soon as it is read. The rules on jumps,
// returned values, indices, calls and sizes then hold only for what is left of a function.

namespace sheen::front::sksl {

// simplify_statements.cpp

/// What is left of a statement whose parts are simplified already. Null if nothing is.
const Statement* simplify(Context& context, const Statement* statement);

// loops.cpp

/// Adds to an error of strict ES2 that `#version 300` lifts the rule, where the program can have that line.
void note_way_out(const Context& context, const diag::Report& report);

/// Checks a loop's form once its header is read.
void enter_loop(Context& context, LoopStatement& loop);

/// Checks what the body does to the index, once it is read. Returns false if the loop is known never to run.
bool leave_loop(Context& context, const LoopStatement& loop);

// bodies.cpp

/// Reports a declaration that is the whole body of a branch or a loop. `name` is the first that it declares.
void report_unscoped_variable(Context& context, const Identifier& name);

void check_discard(Context& context, Span span);

/// A `return`, which `check_body` will judge. `value` may be null.
const Statement* make_return(Context& context, const Expression* value, Span span);

/// Checks what is left of the body of `Context::function`, and lists the calls in it anew.
void check_body(Context& context);

// limits.cpp

/// At the end of the source: the size of the globals, and the depth of calls.
void check_program_limits(Context& context);

}  // namespace sheen::front::sksl

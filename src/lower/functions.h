#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Lowers the entry point, with the initialisers of globals at its start, and every function that it comes to call.
ir::FunctionId lower_functions(Context& context);

/// A call of one of the source's functions. Gives none if it returns void.
ir::ValueId lower_call(Context& context, const front::CallExpression& call);

/// An argument that the callee gets as a variable of its parameter's type.
struct CopyOut {
    Place place;
    ir::ValueId temporary;
};

/// Makes that variable for an `out` or `inout` argument, and fills it for the latter.
CopyOut pass_through_temporary(Context& context, const front::Expression& argument, const front::Variable& parameter);

/// Writes the variables back after the call.
void copy_out(Context& context, std::span<const CopyOut> copies);

/// A function that an instruction will call. Its parameters are all `in`, and none is opaque.
ir::FunctionId lower_callback(Context& context, const front::Function& function);

/// The value of a call that has given `result`: none if it is void, and marked if the function says `nonuniformEXT`.
ir::ValueId finish_call(Context& context, const front::CallExpression& call, ir::ValueId result);

}  // namespace sheen::lower

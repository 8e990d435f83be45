#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Lowers the entry point, with the initialisers of globals at its start, and every function that it comes to call.
ir::FunctionId lower_functions(Context& context);

/// A call of one of the source's functions. Gives none if it returns void.
ir::ValueId lower_call(Context& context, const front::CallExpression& call);

/// A function that an instruction will call. Its parameters are all `in`, and none is opaque.
ir::FunctionId lower_callback(Context& context, const front::Function& function);

}  // namespace sheen::lower

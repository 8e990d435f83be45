#pragma once

#include "front/check/context.h"

// The functions of GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix2. Their types depend on the values and the
// parameters of their arguments, which no signature can say, so each has a rule in place of rows.
//
// In the node of a load or a store, `buffer[element]` stands for those two arguments. A function that creates a tensor
// layout or view has no arguments left: they are all in its type.

namespace sheen::front {

/// Whether the name of a function may stand among the arguments.
inline bool may_take_function(const Identifier& callee) {
    return callee.text == "coopMatLoadTensorNV" || callee.text == "coopMatReduceNV" ||
           callee.text == "coopMatPerElementNV";
}

const Expression* make_function_name(Context& context, Function* first_overload, Span span);

/// Whether the call is to one of these functions, and not to something of the source's own with its name.
bool is_cooperative_call(Context& context, const Identifier& name, Expressions arguments);

const Expression* check_cooperative_call(Context& context, const Identifier& name, Expressions arguments, Span span);

}  // namespace sheen::front

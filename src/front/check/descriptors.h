#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// GL_EXT_nonuniform_qualifier.

namespace sheen::front {

constexpr Gate runtime_descriptor_arrays = with(Extension::EXT_nonuniform_qualifier);

/// `nonuniformEXT(arguments)`
const Expression* check_non_uniform(Context& context, Expressions arguments, Span span);

/// Whether the variable is an array of samplers, images, buffers or the like.
bool is_descriptor_array(const Variable& variable);

/// The same for an expression that names a variable.
bool is_descriptor_array(const Expression& expression);

}  // namespace sheen::front

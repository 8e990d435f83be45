#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Makes `Context::workgroup_size`, if the stage's layout gives any of its components a specialization id.
void lower_workgroup_size(Context& context);

/// Declares the entry point with its execution modes, once all variables exist.
void add_entry_point(Context& context, ir::FunctionId function);

}  // namespace sheen::lower

#pragma once

#include "front/check/context.h"

// A stage of several files is read into one unit. Each file has a global scope of its own, and a global that it
// declares again stands for the earlier one (GLSL 4.60, section 4.2). link/stage_files.h has checked that the two
// agree.

namespace sheen::front {

void begin_next_file(Context& context);

/// The struct of an earlier file that has the same name and members, or else `type`.
const Type* share_struct(Context& context, const Type* type);

/// Returns the global of an earlier file that has the name of `variable`, after giving it what only `variable` says.
/// Null if there is none.
Variable* share_variable(Context& context, const Variable& variable);

/// The instance of the block that an earlier file has declared with this name and storage, or null.
Variable* find_earlier_block(const Context& context, Name name, Storage storage);

}  // namespace sheen::front

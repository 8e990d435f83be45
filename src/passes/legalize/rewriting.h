#pragma once

#include <span>
#include <string_view>

#include "base/arena_vector.h"
#include "passes/legalize/global_variables.h"

// Questions about declarations and changes to types, which the passes for text targets and their writers share.

namespace sheen::passes {

void rename(ir::Module& module, ir::ValueId id, std::string_view name);

bool is_global_variable(const ir::Module& module, ir::ValueId id, spirv::StorageClass storage);

/// Whether a struct is `gl_PerVertex` or one of its kin.
bool is_builtin_block(const ir::Struct& structure);

/// What a variable holds, less its array dimensions.
ir::TypeId innermost_content(const ir::Module& module, ir::ValueId variable);

/// Gives every instruction and function the type that `replacements` has at the place of its own.
void retype(ir::Module& module, std::span<const ir::TypeId> replacements);

/// An array or a pointer with its element replaced. Any other type is returned as it is.
ir::TypeId with_replaced_element(ir::Types& types, ir::TypeId id, std::span<const ir::TypeId> replacements);

}  // namespace sheen::passes

#pragma once

#include <cstdint>
#include <string_view>

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// If the target has a built-in for this global, binds its name and returns true.
bool name_builtin(Context& context, ir::ValueId id);

/// The name of a member of `gl_PerVertex`. Asking requires what the member needs.
std::string_view builtin_member_name(Context& context, const ir::Member& member);

/// Gives built-ins the qualifiers and sizes that the module has for them.
void redeclare_builtins(Context& context);

/// Whether a redeclaration of the built-in block `id` lists this member.
bool is_redeclared_member(const Context& context, ir::ValueId id, const ir::Member& member, uint32_t index);

}  // namespace sheen::write::glsl

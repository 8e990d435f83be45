#pragma once

#include "front/builtins/signature.h"
#include "front/check/context.h"

// The scopes and semantics of GL_KHR_memory_scope_semantics, with the limits that Vulkan adds, and the kinds of number
// that atomics exist for. See `check_builtin_rules`. What only the Vulkan memory model has makes the unit use it.

namespace sheen::front {

bool check_atomic_operands(Context& context, const Identifier& name, const Signature& signature, Expressions arguments);

/// `controlBarrier`, and `memoryBarrier` with arguments.
bool check_scoped_barrier(Context& context, const Identifier& name, const Signature& signature, Expressions arguments);

}  // namespace sheen::front

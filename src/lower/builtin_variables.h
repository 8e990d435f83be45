#pragma once

#include "front/builtins/builtin_variable.h"
#include "lower/context.h"

namespace sheen::lower {

spirv::BuiltIn spirv_builtin(front::BuiltinVariable builtin);

/// What SPIR-V and Vulkan want said of a built-in variable, though its declaration in GLSL does not say it.
front::Modifiers implied_modifiers(const front::Language& language, const front::Type* type,
                                   const front::Qualifiers& qualifiers);

/// Asks for the capabilities that depend on the stage, or on whether the variable is used.
void require_for_builtin(Context& context, front::BuiltinVariable builtin);

/// Asks for the KHR extension, where the grammar would offer a vendor's first.
void require_barycentrics(Context& context);

}  // namespace sheen::lower

#pragma once

#include <string_view>

#include "write/glsl/context.h"

// The parts of a declarator, for the declarations outside functions. See also write/glsl/spelling.h.

namespace sheen::write::glsl {

/// Requires what a scalar, a vector or a matrix needs. Any other type needs nothing here.
void require_components(Context& context, const ir::Type& type);

/// Whether that is sure to have nothing to do.
bool has_components(const Context& context, const ir::Type& type);

/// The precision, the type, the name and the array dimensions: `mediump vec2 name[3]`.
void write_typed_name(Context& context, ir::TypeId type, std::string_view name, bool is_relaxed);

/// `[2][3]`, or nothing.
void write_dimensions(Context& context, ir::TypeId type);

/// `readonly ` and its kin: those that `declaration` has and `inherited` has not. Either may be null.
void write_memory_qualifiers(Context& context, const ir::Declaration* declaration,
                             const ir::Declaration* inherited = nullptr);

/// Declares the structs in a type that are not declared yet, but no block.
void declare_structs(Context& context, ir::TypeId type);

bool is_relaxed(const ir::Member& member);

}  // namespace sheen::write::glsl

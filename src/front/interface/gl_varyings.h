#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"

// The rules on inputs and outputs that only OpenGL, OpenGL ES and WebGL have.

namespace sheen::front {

/// Checks the word that declares an input or an output: `in` and `out` came late, and `attribute` and `varying` take
/// few of the qualifiers that came after them.
void check_storage_word(Context& context, const DeclaredQualifiers& declared);

/// Reports, and returns false, if `attribute` or `varying` stands on `subject`, which is not a variable.
bool check_is_new_storage(Context& context, const DeclaredQualifiers& declared, std::string_view subject);

/// Whether a vertex shader must declare its integer outputs `flat`, as a fragment shader must its inputs.
bool needs_flat_outputs(const Language& language);

/// Whether the locations of attributes and fragment outputs go unchecked: desktop OpenGL judges them only as it links.
bool locations_wait_for_link(const Context& context);

/// Checks the locations of ESSL's vertex inputs and fragment outputs, once every array has its length.
void finish_gl_varyings(Context& context);

}  // namespace sheen::front

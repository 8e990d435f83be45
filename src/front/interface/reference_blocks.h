#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/interface/layout_qualifiers.h"

// Declarations of reference types (GL_EXT_buffer_reference).

namespace sheen::front {

/// Whether the source asks for `buffer_reference`, be that allowed or not.
bool has_buffer_reference(const DeclaredQualifiers& declared);

/// `layout(buffer_reference) buffer Name;`
void declare_reference_ahead(Context& context, const DeclaredQualifiers& declared, const Identifier& name);

/// Makes the name of a buffer block, whose members have been checked, the type of a reference to it.
void define_reference(Context& context, const Variable& instance, const LayoutSettings& settings);

}  // namespace sheen::front

#pragma once

#include "lower/context.h"

// The texture functions (GLSL 4.60, section 8.9).

namespace sheen::lower {

/// `texture` and the other lookups that filter.
ir::ValueId lower_texture_lookup(Context& context, const front::BuiltinCallExpression& call);

ir::ValueId lower_texel_fetch(Context& context, const front::BuiltinCallExpression& call);
ir::ValueId lower_texture_gather(Context& context, const front::BuiltinCallExpression& call);

/// The queries of textures and of images. `opcode` is the one for a call with no level of detail.
ir::ValueId lower_image_query(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

}  // namespace sheen::lower

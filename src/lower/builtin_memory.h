#pragma once

#include "lower/context.h"

// Images, atomics and barriers (GLSL 4.60, sections 8.10 to 8.12 and 8.16 to 8.18).

namespace sheen::lower {

/// `imageLoad` and `subpassLoad`.
ir::ValueId lower_image_load(Context& context, const front::BuiltinCallExpression& call);

void lower_image_store(Context& context, const front::BuiltinCallExpression& call);

/// An atomic operation on a variable, a counter or a texel.
ir::ValueId lower_atomic(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

void lower_barrier(Context& context, front::Intrinsic intrinsic);

/// `controlBarrier`, and `memoryBarrier` with arguments.
void lower_scoped_barrier(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

}  // namespace sheen::lower

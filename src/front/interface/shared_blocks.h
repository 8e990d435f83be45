#pragma once

#include "front/check/context.h"

// Blocks of shared memory (GL_EXT_shared_memory_block).

namespace sheen::front {

/// Reports, and returns false, if this source can have no such block.
bool require_shared_blocks(Context& context, Span span);

/// Reports an array of them.
void check_shared_block(Context& context, const Variable& instance);

/// Reports a source that has shared variables both inside and outside blocks.
void finish_shared_blocks(Context& context);

}  // namespace sheen::front

#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Copies `gl_FragColor` to the first `draw_buffer_count` locations, and shortens `gl_FragData` to the elements that
/// the code can reach, since a device may have fewer attachments than `gl_MaxDrawBuffers`.
void fit_fragment_colors(ir::Module& module, uint32_t draw_buffer_count);

}  // namespace sheen::passes

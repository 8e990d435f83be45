#pragma once

#include "write/text/emitter.h"

namespace sheen::write::text {

/// Whether a buffer or an image has the decoration, or any of its members has.
bool has_memory_qualifier(const ir::Module& module, ir::ValueId variable, spirv::Decoration kind);

bool is_read_only(const ir::Module& module, ir::ValueId variable);

/// Direct3D and WebGPU have no atomic operations on a buffer that is bound for reading, and let nothing write to it
/// meanwhile. So a relaxed atomic load from one becomes a plain load.
void load_read_only_plainly(ir::Module& module);

/// Warns that a resource is written without its `coherent`, and without its `volatile` unless that is kept.
void warn_of_lost_qualifiers(Emitter& emitter, const Resource& resource, bool keeps_volatile);

}  // namespace sheen::write::text

#pragma once

#include "write/text/emitter.h"

namespace sheen::write::text {

/// Whether a buffer or an image has the decoration, or any of its members has.
bool has_memory_qualifier(const ir::Module& module, ir::ValueId variable, spirv::Decoration kind);

/// Warns that a resource is written without its `coherent`, and without its `volatile` unless that is kept.
void warn_of_lost_qualifiers(Emitter& emitter, const Resource& resource, bool keeps_volatile);

}  // namespace sheen::write::text

#pragma once

#include <cstddef>
#include <cstdint>

#include "write/spirv/output.h"

// The instructions, types and decorations that the source spells out.

namespace sheen::write {

/// Writes a `Native::Inline` or a `Native::InlineExtended`. Returns whether it is known to end its block.
bool write_inline_instruction(Output& output, ir::ValueId value);

uint32_t write_inline_type(Output& output, const ir::InlineType& type);

/// SPIR-V lets most types be declared only once, and an inline one may equal any other. Takes back the declaration
/// that starts at `start` and ends the globals if it is such a repeat. Returns the id that stands for the type.
uint32_t merge_repeated_type(Output& output, size_t start);

/// The ids that a decoration takes must be defined before its target, so this comes before the globals.
void write_decoration_constants(Output& output);

/// Comes after the functions, when every target has its id.
void write_inline_decorations(Output& output);

}  // namespace sheen::write

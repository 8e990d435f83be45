#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/binary/instruction.h"
#include "spirv/disassemble/text_buffer.h"

namespace sheen::spirv {

/// Appends a number of the `OpTypeInt` or `OpTypeFloat` `type`, in a form that assembles to the same bits. Returns
/// false, and appends nothing, if assembly has no syntax for numbers of that type.
bool append_literal(TextBuffer& text, const Instruction& type, std::span<const uint32_t> words);

void append_float32(TextBuffer& text, uint32_t bits);

/// Without the quotes around it.
void append_escaped(TextBuffer& text, std::string_view string);

}  // namespace sheen::spirv

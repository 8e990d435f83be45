#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/arena.h"
#include "diag/diagnostics.h"

namespace sheen::spirv {

/// The members mean what those of `sheen::DisassembleOptions` do.
struct ListingStyle {
    bool header = true;
    bool indent = true;
    bool friendly_names = true;
    bool nested_indent = false;
    bool offsets = false;
    bool comments = false;
    bool colour = false;
};

/// Appends a module's assembly to `text`. The module may be any words at all: it need not be valid, but a malformed
/// one is reported, and gives false.
bool disassemble(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> words,
                 const ListingStyle& style, std::string& text);

}  // namespace sheen::spirv

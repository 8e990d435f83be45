#pragma once

#include <span>
#include <string>
#include <string_view>

#include "diag/diagnostics.h"
#include "diag/sources.h"

namespace sheen::diag {

struct RenderOptions {
    bool colour = false;
    /// Stands in place of `FILE:LINE:COLUMN` for a record that has no location: usually the input's name.
    std::string_view origin = "sheen";
};

/// For each record, `FILE:LINE:COLUMN: error: MESSAGE [name]`, the source line, a caret, and the notes.
std::string render(std::span<Record* const> records, const Sources& sources, const RenderOptions& options);

}  // namespace sheen::diag

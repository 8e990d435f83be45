#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "spirv/binary/environment.h"

namespace sheen::spirv {

struct AssembleOptions {
    /// Gives the module its version. Without one, a leading `; Version: 1.3` comment does, or else it is the newest.
    std::optional<Environment> environment;
    /// `%7` is id 7, and named ids take the numbers that are left.
    bool preserve_numeric_ids = false;
};

/// Turns SPIR-V assembly into a module, header included, which replaces the contents of `words`. `text` is a file's
/// bytes as they were saved, and `name` is what diagnostics call it. Returns false, with `words` empty, after errors.
bool assemble(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, std::string_view name,
              std::string_view text, const AssembleOptions& options, std::vector<uint32_t>& words);

}  // namespace sheen::spirv

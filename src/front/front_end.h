#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/builtins/resource_limits.h"
#include "front/dialects/language.h"
#include "front/link/assign.h"
#include "front/preprocess/input.h"
#include "front/sksl/host_values.h"
#include "front/tree/unit.h"

// The way into the front end. What it returns lives in the arena.

namespace sheen::front {

struct SourceJob {
    PreprocessorInput input;
    std::span<const PreprocessorInput> further_inputs;  ///< The other files of the stage.
    Language language;  ///< Its rules, its SPIR-V version and, unless that is unknown, its stage.
    SafetyLimits safety_limits;
    ResourceLimits resource_limits;
    AssignOptions assignment;
    HostValues host_values;
    bool requires_main = true;  ///< If not, the source is only checked, and may be one of several for its stage.
    bool is_for_text = false;   ///< The target is not SPIR-V.
    bool is_linked = false;     ///< Missing locations and bindings are left for the whole program to settle.
};

struct CheckedSource {
    const Unit* unit = nullptr;  ///< Null after an error.
    std::span<const std::string_view> included_files;
};

struct PreprocessedSource {
    std::string_view text;
    std::span<const std::string_view> included_files;
};

/// Preprocesses, parses and checks a source, and settles its locations and bindings.
CheckedSource check_source(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, const SourceJob& job);

PreprocessedSource preprocess_source(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics,
                                     const SourceJob& job);

}  // namespace sheen::front

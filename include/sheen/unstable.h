#pragma once

// For sheen's own tests and benchmark. Anything here may change or go in any release.

#include <cstdint>

#include "sheen/compiler.h"

namespace sheen::unstable {

/// Fills `Result::text` with the intermediate representation that `compile` would write out.
Result print_ir(Compiler& compiler, const Source& source, const CompileOptions& options) noexcept;

/// Nanoseconds spent in each phase.
struct PhaseTimes {
    uint64_t front_end = 0;  ///< Preprocessing, parsing and checking, which run interleaved.
    uint64_t lowering = 0;
    uint64_t writing = 0;
};

/// Does what `Compiler::compile` does, and adds the time of each phase to `times`.
Result compile_timed(Compiler& compiler, const Source& source, const CompileOptions& options,
                     PhaseTimes& times) noexcept;

}  // namespace sheen::unstable

#pragma once

// For sheen's own tests and benchmark. Anything here may change or go in any release.

#include <cstdint>
#include <string>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/export.h"
#include "sheen/spirv.h"

namespace sheen::unstable {

/// Where either `print_ir` member is set, the result is the intermediate representation, in `Result::text`.
struct PassOptions {
    std::vector<std::string> passes;  ///< If there are any, they run in place of the optimiser's own order.
    std::string print_ir_after;       ///< After each run of this pass.
    bool print_ir = false;            ///< After all passes.

    bool prints() const {
        return print_ir || !print_ir_after.empty();
    }
};

/// `Compiler::compile`, with a say in the passes.
SHEEN_API Result compile(Compiler& compiler, const Source& source, const CompileOptions& options,
                         const PassOptions& passes) noexcept;

/// `SpirvTools::optimize`, with a say in the passes.
SHEEN_API Result optimize(Compiler& compiler, const Binary& module, const OptimizeOptions& options,
                          const PassOptions& passes) noexcept;

/// Nanoseconds spent in each phase.
struct PhaseTimes {
    uint64_t front_end = 0;  ///< Preprocessing, parsing and checking, which run interleaved.
    uint64_t lowering = 0;
    uint64_t writing = 0;
    uint64_t optimizing = 0;
};

/// Does what `Compiler::compile` does, and adds the time of each phase to `times`.
SHEEN_API Result compile_timed(Compiler& compiler, const Source& source, const CompileOptions& options,
                               PhaseTimes& times) noexcept;

}  // namespace sheen::unstable

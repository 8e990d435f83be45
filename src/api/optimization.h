#pragma once

#include <string>

#include "api/workspace.h"
#include "diag/diagnostics.h"
#include "sheen/options.h"
#include "sheen/unstable.h"

// The optimiser, as the public options set it up.

namespace sheen::api {

/// Reports the first name that no pass has, and returns whether there is none.
bool validate_passes(const unstable::PassOptions& passes, diag::Diagnostics& diagnostics);

bool runs_passes(const CompileOptions& options, const unstable::PassOptions& passes);

struct OptimizationJob {
    const CompileOptions& options;
    const unstable::PassOptions& passes;  ///< Valid ones.
    uint32_t spirv_version = 0;
    diag::Diagnostics& diagnostics;
};

/// Runs the passes that the job asks for, if any. `printed` gains the IR that it asks to see.
void optimize_module(Workspace& workspace, ir::Module& module, const OptimizationJob& job, std::string& printed);

}  // namespace sheen::api

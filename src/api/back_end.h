#pragma once

#include "api/workspace.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/dialects/language.h"
#include "sheen/options.h"

// What happens to a lowered module on the way to each target.

namespace sheen::api {

struct BackEndJob {
    const CompileOptions& options;
    const front::Language& language;  ///< Of the source.
    const diag::Sources& sources;
    diag::Diagnostics& diagnostics;
};

/// Fills `Result::spirv` or `Result::text` from `module`, which it rewrites.
void write_target(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result);

}  // namespace sheen::api

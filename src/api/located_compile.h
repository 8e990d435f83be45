#pragma once

#include <vector>

#include "api/workspace.h"
#include "diag/sources.h"

namespace sheen::api {

/// Does what `Compiler::compile` does, but adds its files to `sources`, and fills `spans` with where each global
/// variable is declared, by SPIR-V id.
Result compile_located(Workspace& workspace, diag::Sources& sources, const Source& source,
                       const CompileOptions& options, std::vector<Span>& spans);

/// Where each global variable is declared, by its id in the SPIR-V that was last written, which was of `module`.
std::vector<Span> locate_globals(const Workspace& workspace, const ir::Module& module);

}  // namespace sheen::api

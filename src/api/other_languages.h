#pragma once

#include "api/back_end.h"

namespace sheen::api {

/// Fills `Result::text` and `Result::resources` for HLSL, MSL, WGSL or SkSL.
void write_other_language(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result);

}  // namespace sheen::api

#pragma once

#include <span>
#include <vector>

#include "api/workspace.h"
#include "diag/sources.h"

// The stages of one program, compiled together.

namespace sheen::api {

struct LinkedStage {
    Result output;            ///< Its `spirv` or its `text`, and no diagnostics.
    std::vector<Span> spans;  ///< See `locate_globals`.
};

/// Fills `stages`, in the order of `inputs`, unless the call fails. The rules between the stages of Vulkan GLSL work on
/// reflection, and are left to the caller.
Result compile_linked(Workspace& workspace, diag::Sources& sources, std::span<const PipelineInput> inputs,
                      const DiagnosticOptions& options, std::vector<LinkedStage>& stages);

}  // namespace sheen::api

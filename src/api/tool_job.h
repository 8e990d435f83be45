#pragma once

#include <optional>
#include <string_view>

#include "api/workspace.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "sheen/spirv.h"
#include "spirv/validate/validate.h"

namespace sheen::api {

/// What one call of a SPIR-V tool has of its own.
class ToolJob {
public:
    ToolJob(Workspace& workspace, const DiagnosticOptions& options);

    /// Reports a name that no environment has. An empty one is the newest SPIR-V, for any client.
    std::optional<spirv::Environment> find_environment(std::string_view name);

    Result refuse_options();
    Result finish(std::string_view origin);

    Arena& arena;
    diag::Sources sources;
    diag::Diagnostics diagnostics;
    Result result;

private:
    Result finish(Status status, std::string_view origin);

    const DiagnosticOptions& options_;
};

spirv::ValidationRules to_rules(const spirv::Environment& environment, const ValidateOptions& options);

}  // namespace sheen::api

#pragma once

#include <span>
#include <vector>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/builtins/resource_limits.h"
#include "front/tree/unit.h"
#include "sheen/pipeline.h"

namespace sheen::api {

/// Sources for OpenGL or WebGL as a driver sees them: checked, and with nothing assigned. Each step adds its status and
/// its diagnostics to `result`.
class GlProgram {
public:
    GlProgram(Arena& arena, diag::Sources& sources, const DiagnosticOptions& options, Result& result)
        : arena_(arena), sources_(sources), options_(options), result_(result) {}

    /// Whether the inputs are free of errors by themselves, and no graphics stage comes twice. It reports only errors.
    bool has_distinct_stages(std::span<const PipelineInput> inputs);

    /// Checks an input as the whole of its stage. Null after an error.
    const front::Unit* add(const PipelineInput& input, Warnings warnings);

    /// Applies the link rules to the graphics stages that were added, unless one of them comes twice. Returns how many
    /// it linked.
    size_t link();

    reflection::GlInterface describe(const front::Unit& unit, const PipelineInput& input);

private:
    const front::Unit* check(const PipelineInput& input, Warnings warnings, bool is_whole);
    void absorb(const diag::Diagnostics& diagnostics, std::string_view origin, Status failure);

    Arena& arena_;
    diag::Sources& sources_;
    const DiagnosticOptions& options_;
    Result& result_;
    front::ResourceLimits limits_;
    std::vector<const front::Unit*> graphics_units_;
};

}  // namespace sheen::api

#include "api/gl_program.h"

#include <algorithm>

#include "api/callback_includer.h"
#include "api/gl_interface.h"
#include "api/reporting.h"
#include "api/source_job.h"
#include "api/validation.h"
#include "front/link/link_rules.h"

namespace sheen::api {
namespace {

/// Returns whether the stage is new.
bool add_stage(StageSet& stages, ShaderStage stage) {
    const bool is_new = !stages.has(stage) || stage == ShaderStage::Compute;
    stages.add(stage);
    return is_new;
}

}  // namespace

void GlProgram::absorb(const diag::Diagnostics& diagnostics, std::string_view origin, Status failure) {
    append_diagnostics(diagnostics, sources_, origin, options_, failure, result_);
}

const front::Unit* GlProgram::check(const PipelineInput& input, Warnings warnings, bool is_whole) {
    DiagnosticOptions shown = options_;
    shown.warnings = warnings;
    diag::Diagnostics diagnostics(arena_, to_policy(shown));
    if (!validate_options(input.source, input.options, diagnostics)) {
        absorb(diagnostics, "", Status::InvalidOptions);
        return nullptr;
    }
    CallbackIncluder includer(input.options.include, *arena_.supervisor());
    front::SourceJob job = make_source_job(arena_, input.source, input.options, Purpose::Check, &includer);
    job.requires_main = is_whole;
    job.is_for_text = true;
    limits_ = job.resource_limits;
    const front::Unit* unit = front::check_source(arena_, sources_, diagnostics, job).unit;
    absorb(diagnostics, input.source.name, Status::InvalidInput);
    return unit;
}

bool GlProgram::has_distinct_stages(std::span<const PipelineInput> inputs) {
    StageSet stages;
    return std::ranges::all_of(inputs, [&](const PipelineInput& input) {
        const front::Unit* unit = check(input, Warnings::None, false);
        return unit != nullptr && add_stage(stages, unit->language.stage);
    });
}

const front::Unit* GlProgram::add(const PipelineInput& input, Warnings warnings) {
    const front::Unit* unit = check(input, warnings, true);
    if (unit != nullptr && unit->language.stage != ShaderStage::Compute) {
        graphics_units_.push_back(unit);
    }
    return unit;
}

size_t GlProgram::link() {
    StageSet stages;
    for (const front::Unit* unit : graphics_units_) {
        if (!add_stage(stages, unit->language.stage)) {
            return 0;
        }
    }
    diag::Diagnostics diagnostics(arena_, to_policy(options_));
    front::check_link_rules(arena_, diagnostics, graphics_units_, limits_);
    absorb(diagnostics, "", Status::InvalidInput);
    return graphics_units_.size();
}

reflection::GlInterface GlProgram::describe(const front::Unit& unit, const PipelineInput& input) {
    diag::Diagnostics diagnostics(arena_, to_policy(options_));
    reflection::GlInterface described = describe_gl_interface(arena_, diagnostics, unit, input.options);
    absorb(diagnostics, input.source.name, Status::InvalidInput);
    return described;
}

}  // namespace sheen::api

#include "api/program.h"

#include <algorithm>
#include <deque>
#include <tuple>

#include "api/back_end.h"
#include "api/callback_includer.h"
#include "api/located_compile.h"
#include "api/optimization.h"
#include "api/reporting.h"
#include "api/sksl_options.h"
#include "api/source_job.h"
#include "api/stages.h"
#include "api/targets.h"
#include "api/validation.h"
#include "base/sort.h"
#include "front/link/link_rules.h"
#include "front/link/subroutine_names.h"
#include "lower/lower.h"
#include "sheen/pipeline.h"

namespace sheen {
namespace api {
namespace {

constexpr diag::Error repeated_stage{"repeated-stage", "a program has one {} shader, and this is the second"};
constexpr diag::Error stage_options_differ{"stage-options-differ",
                                           "the stages of a program must agree in their language, API, target, target "
                                           "environment and changes to the position"};

struct Stage {
    size_t input = 0;
    front::SourceJob job;
    const front::Unit* unit = nullptr;
};

/// Task and mesh shaders come before the fragment shader. What does not draw comes last, so that it parts no
/// neighbours.
std::tuple<bool, bool, ShaderStage> place_in_pipeline(const Stage& stage) {
    const ShaderStage kind = stage.unit->language.stage;
    return {!is_graphics(kind), kind == ShaderStage::Fragment, kind};
}

bool agree(const CompileOptions& left, const CompileOptions& right) {
    return api_of(left) == api_of(right) && left.target == right.target &&
           left.target_environment == right.target_environment && left.flip_y == right.flip_y &&
           left.remap_depth == right.remap_depth;
}

class ProgramJob {
public:
    ProgramJob(Workspace& workspace, diag::Sources& sources, std::span<const PipelineInput> inputs,
               const DiagnosticOptions& options)
        : workspace_(workspace),
          sources_(sources),
          inputs_(inputs),
          options_(options),
          diagnostics_(workspace.arena, to_policy(options)) {}

    Result run(std::vector<LinkedStage>& outputs) {
        for (size_t index = 0; index < inputs_.size() && result_.status != Status::InvalidOptions; ++index) {
            check_stage(index);
        }
        if (!result_.ok() || inputs_.empty()) {
            return std::move(result_);
        }
        sort_by(stages_, place_in_pipeline);
        check_together();
        if (!diagnostics_.has_errors()) {
            generate(outputs);
        }
        absorb(diagnostics_, Status::InvalidInput, inputs_.front().source.name);
        return std::move(result_);
    }

private:
    void absorb(const diag::Diagnostics& diagnostics, Status failure, std::string_view origin) {
        append_diagnostics(diagnostics, sources_, origin, options_, failure, result_);
    }

    void check_stage(size_t index) {
        const auto& [source, options] = inputs_[index];
        diag::Diagnostics diagnostics(workspace_.arena, to_policy(options_));
        const PipelineInput& first = inputs_.front();
        if (!agree(options, first.options) || is_sksl(source, options) != is_sksl(first.source, first.options)) {
            diagnostics.report(stage_options_differ, {});
        }
        if (diagnostics.has_errors() || !validate_options(source, options, diagnostics)) {
            absorb(diagnostics, Status::InvalidOptions, "");
            return;
        }
        if (validate_source(source, diagnostics)) {
            front::SourceJob job = make_source_job(workspace_.arena, source, options, Purpose::Generate,
                                                   &includers_.emplace_back(options.include, workspace_));
            job.is_linked = true;
            stages_.push_back({index, job, front::check_source(workspace_.arena, sources_, diagnostics, job).unit});
        }
        absorb(diagnostics, Status::InvalidInput, source.name);
    }

    void check_together() {
        std::vector<const front::Unit*> units;
        for (const Stage& stage : stages_) {
            const ShaderStage kind = stage.unit->language.stage;
            // A ray tracing pipeline may have several shaders of a kind.
            if (!units.empty() && units.back()->language.stage == kind && kind < ShaderStage::RayGeneration) {
                diagnostics_.report(repeated_stage, stage.unit->entry_point->name.span, describe(kind))
                    .note(units.back()->entry_point->name.span, "the first is here");
            }
            units.push_back(stage.unit);
        }
        if (!diagnostics_.has_errors() && !units.front()->language.has_spirv_rules()) {
            front::check_link_rules(workspace_.arena, diagnostics_, units, stages_.front().job.resource_limits);
            front::check_subroutine_names(workspace_.arena, diagnostics_, units);
        }
    }

    void generate(std::vector<LinkedStage>& outputs) {
        std::vector<ir::Module> modules(stages_.size());
        std::vector<BackEndStage> lowered;
        for (const Stage& stage : stages_) {
            const CompileOptions& options = inputs_[stage.input].options;
            ir::Module& module = modules[lowered.size()];
            lower::lower_unit(*stage.unit, workspace_.arena, diagnostics_, lowering_for(options), module);
            if (diagnostics_.has_errors()) {
                return;
            }
            lowered.push_back({module,
                               {options, stage.unit->language, sources_, diagnostics_, stage.unit->stage_layout,
                                !runs_passes(options, {})}});
        }
        fit_program(lowered);
        outputs.resize(stages_.size());
        for (size_t index = 0; index < stages_.size() && !diagnostics_.has_errors(); ++index) {
            LinkedStage& linked = outputs[stages_[index].input];
            const BackEndJob& job = lowered[index].job;
            optimize_module(workspace_, modules[index], {job.options, {}, job.language.spirv_version, diagnostics_},
                            linked.output.text);
            if (!diagnostics_.has_errors()) {
                write_target(workspace_, modules[index], job, linked.output);
            }
            if (!linked.output.spirv.empty()) {
                linked.spans = locate_globals(workspace_, modules[index]);
            }
        }
    }

    Workspace& workspace_;
    diag::Sources& sources_;
    std::span<const PipelineInput> inputs_;
    const DiagnosticOptions& options_;
    diag::Diagnostics diagnostics_;  ///< Of all that follows the front end.
    std::deque<CallbackIncluder> includers_;
    std::vector<Stage> stages_;
    Result result_;
};

/// Compiles Vulkan GLSL to SPIR-V, and applies the rules between its stages to that.
ProgramResult link_through_reflection(std::span<const PipelineInput> inputs, const DiagnosticOptions& options) {
    std::vector<PipelineInput> for_spirv(inputs.begin(), inputs.end());
    for (PipelineInput& input : for_spirv) {
        if (input.options.target != Target::Spirv) {
            input.options.target = Target::Spirv;
            input.options.spirv_version = SpirvVersion::Spirv16;
        }
    }
    PipelineResult reflected = PipelineReflector().reflect_program(for_spirv, {.diagnostics = options});
    ProgramResult result{std::move(static_cast<Result&>(reflected))};
    for (reflection::PipelineModule& module : reflected.pipeline.modules) {
        result.stages.push_back({.spirv = std::move(module.spirv)});
    }
    return result;
}

}  // namespace

Result compile_linked(Workspace& workspace, diag::Sources& sources, std::span<const PipelineInput> inputs,
                      const DiagnosticOptions& options, std::vector<LinkedStage>& stages) {
    return ProgramJob(workspace, sources, inputs, options).run(stages);
}

}  // namespace api

ProgramResult Compiler::compile_program(std::span<const PipelineInput> inputs,
                                        const DiagnosticOptions& options) noexcept {
    std::vector<Result> outputs;
    const auto job = [&](Workspace& workspace) -> Result {
        if (!inputs.empty() && api::api_of(inputs.front().options) == Api::Vulkan) {
            ProgramResult linked;
            workspace.call_host([&] { linked = api::link_through_reflection(inputs, options); });
            const bool is_for_spirv = std::ranges::all_of(
                inputs, [](const PipelineInput& input) { return input.options.target == Target::Spirv; });
            if (!linked.ok() || is_for_spirv) {
                outputs = std::move(linked.stages);
                return std::move(static_cast<Result&>(linked));
            }
        }
        diag::Sources sources(workspace.arena);
        std::vector<api::LinkedStage> stages;
        Result verdict = api::compile_linked(workspace, sources, inputs, options, stages);
        for (api::LinkedStage& stage : stages) {
            outputs.push_back(std::move(stage.output));
        }
        return verdict;
    };
    ProgramResult result{Workspace::run(*this, job, Workspace::cancel_of(inputs))};
    if (result.ok()) {
        result.stages = std::move(outputs);
    }
    return result;
}

}  // namespace sheen

#include "sheen/compiler.h"

#include <chrono>

#include "api/back_end.h"
#include "api/callback_includer.h"
#include "api/located_compile.h"
#include "api/module_input.h"
#include "api/optimization.h"
#include "api/reporting.h"
#include "api/sksl_options.h"
#include "api/source_job.h"
#include "api/targets.h"
#include "api/validation.h"
#include "api/workspace.h"
#include "lower/lower.h"
#include "sheen/unstable.h"

namespace sheen {
namespace {

using unstable::PhaseTimes;

/// How far a source is taken.
enum class Goal : uint8_t { Preprocess, Check, Compile };

/// Adds the time since the last lap to a phase. Without `times` it never reads the clock.
class Stopwatch {
public:
    explicit Stopwatch(PhaseTimes* times) : times_(times) {
        if (times_ != nullptr) {
            start_ = Clock::now();
        }
    }

    void lap(uint64_t PhaseTimes::*phase) {
        if (times_ != nullptr) {
            const Clock::time_point now = Clock::now();
            times_->*phase += static_cast<uint64_t>(std::chrono::nanoseconds(now - start_).count());
            start_ = now;
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    PhaseTimes* times_;
    Clock::time_point start_;
};

/// One source on its way through the phases.
class Compilation {
public:
    Compilation(Workspace& workspace, diag::Sources& sources, const CompileOptions& options, PhaseTimes* times)
        : stopwatch_(times),
          workspace_(workspace),
          options_(options),
          sources_(sources),
          diagnostics_(workspace.arena, api::to_policy(options.diagnostics)),
          includer_(options.include, workspace) {}

    Result run(const Source& source, Goal goal, const unstable::PassOptions& passes) {
        if (!api::validate_options(source, options_, diagnostics_) || !api::validate_passes(passes, diagnostics_) ||
            (goal == Goal::Preprocess && !api::validate_preprocessing(source, options_, diagnostics_))) {
            return finish(Status::InvalidOptions, "");
        }
        if (api::is_spirv(source.text) && goal != Goal::Preprocess) {
            take_module(source, goal, passes);
        } else if (api::validate_source(source, diagnostics_)) {
            const api::Purpose purpose = goal == Goal::Check ? api::Purpose::Check : api::Purpose::Generate;
            run_phases(api::make_source_job(workspace_.arena, source, options_, purpose, &includer_), goal, passes);
        }
        return finish(diagnostics_.has_errors() ? Status::InvalidInput : Status::Success, source.name);
    }

private:
    void take_module(const Source& source, Goal goal, const unstable::PassOptions& passes) {
        const spirv::ValidationRules rules = api::lenient_rules();
        spirv::IndexedModule* input = api::read_module(workspace_.arena, source.text, diagnostics_);
        if (input != nullptr && spirv::validate_module(workspace_.arena, diagnostics_, *input, rules) &&
            goal == Goal::Compile) {
            api::translate_module({workspace_, sources_, diagnostics_, options_, passes, result_}, *input, rules);
        }
    }

    void run_phases(const front::SourceJob& job, Goal goal, const unstable::PassOptions& passes) {
        if (goal == Goal::Preprocess) {
            result_.text = front::preprocess_source(workspace_.arena, sources_, diagnostics_, job).text;
            return;
        }
        const front::Unit* unit = front::check_source(workspace_.arena, sources_, diagnostics_, job).unit;
        stopwatch_.lap(&PhaseTimes::front_end);
        if (unit == nullptr || goal == Goal::Check) {
            return;
        }
        lower::lower_unit(*unit, workspace_.arena, diagnostics_, api::lowering_for(options_), workspace_.module);
        stopwatch_.lap(&PhaseTimes::lowering);
        if (!diagnostics_.has_errors()) {
            generate(*unit, passes);
        }
    }

    void generate(const front::Unit& unit, const unstable::PassOptions& passes) {
        const api::BackEndJob back_end = {options_,     unit.language,     sources_,
                                          diagnostics_, unit.stage_layout, !api::runs_passes(options_, passes)};
        // The IR that is printed without any pass is the one that lowering made.
        if (!passes.prints() || api::runs_passes(options_, passes)) {
            api::fit_stage({workspace_.module, back_end});
        }
        stopwatch_.lap(&PhaseTimes::writing);
        if (diagnostics_.has_errors()) {
            return;
        }
        api::optimize_module(workspace_, workspace_.module,
                             {options_, passes, unit.language.spirv_version, diagnostics_}, result_.text);
        stopwatch_.lap(&PhaseTimes::optimizing);
        if (!passes.prints() && !diagnostics_.has_errors()) {
            api::write_target(workspace_, workspace_.module, back_end, result_);
        }
        stopwatch_.lap(&PhaseTimes::writing);
    }

    Result finish(Status status, std::string_view origin) {
        if (status != Status::Success) {
            result_ = {.status = status};
        }
        api::export_diagnostics(diagnostics_, sources_, origin, options_.diagnostics, result_);
        return std::move(result_);
    }

    Stopwatch stopwatch_;
    Workspace& workspace_;
    const CompileOptions& options_;
    diag::Sources& sources_;
    diag::Diagnostics diagnostics_;
    api::CallbackIncluder includer_;
    Result result_;
};

Result run(Compiler& compiler, Goal goal, const Source& source, const CompileOptions& options,
           const unstable::PassOptions& passes = {}, PhaseTimes* times = nullptr) noexcept {
    const auto job = [&](Workspace& workspace) {
        diag::Sources sources(workspace.arena);
        return Compilation(workspace, sources, options, times).run(source, goal, passes);
    };
    return Workspace::run(compiler, job, &options.should_cancel);
}

}  // namespace

Result api::compile_located(Workspace& workspace, diag::Sources& sources, const Source& source,
                            const CompileOptions& options, std::vector<Span>& spans) {
    Result result = Compilation(workspace, sources, options, nullptr).run(source, Goal::Compile, {});
    if (result.ok()) {
        spans = locate_globals(workspace, workspace.module);
    }
    return result;
}

std::vector<Span> api::locate_globals(const Workspace& workspace, const ir::Module& module) {
    std::vector<Span> spans;
    for (const ir::ValueId global : ir::InstructionsOf(module, module.globals)) {
        if (module[global].opcode == ir::Native::Variable) {
            const uint32_t id = workspace.spirv_writer.spirv_id_of(global);
            spans.resize(std::max<size_t>(spans.size(), id + 1));
            spans[id] = module.span(global);
        }
    }
    return spans;
}

Compiler::Compiler(Compiler&& other) noexcept : workspace_(std::exchange(other.workspace_, nullptr)) {}

Compiler& Compiler::operator=(Compiler&& other) noexcept {
    std::swap(workspace_, other.workspace_);
    return *this;
}

Compiler::~Compiler() {
    delete workspace_;
}

Result Compiler::compile(const Source& source, const CompileOptions& options) noexcept {
    return run(*this, Goal::Compile, source, options);
}

Result Compiler::check(const Source& source, const CompileOptions& options) noexcept {
    // Only writing text finds what its language lacks. A source for OpenGL may be a mere part of a stage.
    const bool is_whole = api::api_of(options) != Api::OpenGl || options.requires_main;
    const bool translates = options.target != Target::Spirv && is_whole;
    Result result = run(*this, translates ? Goal::Compile : Goal::Check, source, options);
    result.text.clear();
    result.resources.clear();
    return result;
}

Result Compiler::preprocess(const Source& source, const CompileOptions& options) noexcept {
    return run(*this, Goal::Preprocess, source, options);
}

Result unstable::compile(Compiler& compiler, const Source& source, const CompileOptions& options,
                         const PassOptions& passes) noexcept {
    return run(compiler, Goal::Compile, source, options, passes);
}

Result unstable::compile_timed(Compiler& compiler, const Source& source, const CompileOptions& options,
                               PhaseTimes& times) noexcept {
    return run(compiler, Goal::Compile, source, options, {}, &times);
}

}  // namespace sheen

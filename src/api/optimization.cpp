#include "api/optimization.h"

#include <algorithm>

#include "api/growth_limit.h"
#include "api/targets.h"
#include "ir/printer.h"
#include "passes/optimize/optimize.h"

namespace sheen::api {
namespace {

constexpr diag::Error unknown_pass{"unknown-pass", "'{}' is not a pass; use one of {}"};

passes::OptimizeOptions to_internal(const OptimizationJob& job) {
    const CompileOptions& options = job.options;
    const bool is_for_text = options.target != Target::Spirv;
    return {.for_size = options.optimization == Optimization::Size,
            .is_for_text = is_for_text,
            .keeps_counted_loops = options.target == Target::Essl100 || is_effect_language(options.target),
            .keeps_bindings = options.preserve_bindings || (options.shadertoy && is_effect_language(options.target)),
            .keeps_variables = options.debug_information == DebugInformation::Variables,
            .keeps_local_names = is_for_text || options.debug_information != DebugInformation::None,
            .may_reassociate = options.fast_math,
            .spirv_version = job.spirv_version};
}

void run_passes(Workspace& workspace, ir::Module& module, const OptimizationJob& job, std::string& printed) {
    std::vector<passes::Pass> chosen;
    chosen.reserve(job.passes.passes.size());
    for (const std::string& name : job.passes.passes) {
        chosen.push_back(*passes::find_pass(name));
    }
    passes::Schedule schedule = {.print_after = passes::find_pass(job.passes.print_ir_after), .printed = &printed};
    if (!chosen.empty()) {
        schedule.only = chosen;
    }
    const passes::OptimizeOptions options = to_internal(job);
    passes::OptimizeContext context = {options, workspace.pass_arena, job.diagnostics};
    passes::optimize(module, context, schedule);
}

}  // namespace

bool validate_passes(const unstable::PassOptions& passes, diag::Diagnostics& diagnostics) {
    const auto is_known = [&](const std::string& name) {
        if (!passes::find_pass(name)) {
            diagnostics.report(unknown_pass, {}, name, passes::list_passes());
            return false;
        }
        return true;
    };
    return std::ranges::all_of(passes.passes, is_known) &&
           (passes.print_ir_after.empty() || is_known(passes.print_ir_after));
}

bool runs_passes(const CompileOptions& options, const unstable::PassOptions& passes) {
    return options.optimization != Optimization::None || !passes.passes.empty();
}

void optimize_module(Workspace& workspace, ir::Module& module, const OptimizationJob& job, std::string& printed) {
    if (runs_passes(job.options, job.passes)) {
        limit_growth(module, job.options, job.diagnostics, [&] { run_passes(workspace, module, job, printed); });
    }
    if (job.passes.print_ir && !job.diagnostics.has_errors()) {
        ir::print(module, printed);
    }
}

}  // namespace sheen::api

#include "passes/optimize/optimize.h"

#include <cstdio>
#include <cstdlib>

#include "ir/printer.h"
#include "ir/verifier.h"
#include "passes/legalize/remove_names.h"
#include "passes/legalize/remove_unused_values.h"
#include "passes/legalize/resolve_aliases.h"

namespace sheen::passes {

#define SHEEN_PASS(enumerator, name, function) bool function(ir::Module& module, OptimizeContext& context);
#include "passes/optimize/passes.def"
#undef SHEEN_PASS

bool sweep_unused_values(ir::Module& module, OptimizeContext& context) {
    remove_unused_values(module, context.scratch, true);
    return false;
}

namespace {

// The order of -O and -Os, which differ in the budgets of the passes.

/// These run once, first.
constexpr Pass opening_passes[] = {
    Pass::RemoveUnusedFunctions, Pass::ExpandOperations,      Pass::RemoveUnusedValues,
    Pass::InlineFunctions,       Pass::RemoveUnusedFunctions, Pass::LocalizeVariables,
};

/// These run in turn until none has anything left to do.
constexpr Pass repeated_passes[] = {
    // Calls and variables.
    Pass::SplitAggregates,
    Pass::PromoteVariables,
    Pass::ForwardCopies,

    // Values.
    Pass::Simplify,

    // Memory.
    Pass::ReuseValues,
    Pass::RemoveDeadStores,

    // Control flow.
    Pass::RemoveDeadBranches,
    Pass::RemoveEarlyExits,
    Pass::RemoveDeadCode,
    Pass::TidyRegions,
    Pass::ConvertIfs,
    Pass::UnrollLoops,

    // The module.
    Pass::RemoveUnusedValues,
};

/// These run once, last.
constexpr Pass closing_passes[] = {
    Pass::RemoveUnusedValues,
    Pass::RemoveUnusedFunctions,
    Pass::RemoveUnusedGlobals,
};

/// Keeps the time linear where each round uncovers just a little more.
constexpr size_t most_rounds = 8;

struct PassRow {
    std::string_view name;
    bool (*run)(ir::Module& module, OptimizeContext& context);
};

constexpr PassRow pass_rows[] = {
#define SHEEN_PASS(enumerator, name, function) {name, function},
#include "passes/optimize/passes.def"
#undef SHEEN_PASS
};

/// Stops a debug build, and names the pass that is at fault.
void assert_valid_after([[maybe_unused]] std::string_view pass, [[maybe_unused]] const ir::Module& module) {
#ifndef NDEBUG
    const std::string problem = ir::verify(module);
    if (!problem.empty()) {
        std::fputs(("invalid IR after " + std::string(pass) + ": " + problem + "\n").c_str(), stderr);
        std::abort();
    }
#endif
}

class PassManager {
public:
    PassManager(ir::Module& module, OptimizeContext& context, const Schedule& schedule)
        : module_(module), context_(context), schedule_(schedule) {}

    void run_each(std::span<const Pass> passes) {
        for (const Pass pass : passes) {
            run(pass);
        }
    }

    void run_until_settled(std::span<const Pass> passes) {
        size_t idle_count = 0;
        for (size_t step = 0; step < most_rounds * passes.size() && idle_count < passes.size(); ++step) {
            idle_count = run(passes[step % passes.size()]) ? 0 : idle_count + 1;
        }
    }

private:
    bool run(Pass pass) {
        const PassRow& row = pass_rows[static_cast<size_t>(pass)];
        context_.scratch.reset();
        const bool has_changed = row.run(module_, context_);
        if (has_changed) {
            resolve_aliases(module_);
            assert_valid_after(row.name, module_);
        }
        if (pass == schedule_.print_after) {
            *schedule_.printed += "; after " + std::string(row.name) + "\n";
            ir::print(module_, *schedule_.printed);
        }
        return has_changed;
    }

    ir::Module& module_;
    OptimizeContext& context_;
    const Schedule& schedule_;
};

}  // namespace

std::optional<Pass> find_pass(std::string_view name) {
    for (size_t index = 0; index < std::size(pass_rows); ++index) {
        if (pass_rows[index].name == name) {
            return static_cast<Pass>(index);
        }
    }
    return std::nullopt;
}

std::string list_passes() {
    std::string names;
    for (const PassRow& row : pass_rows) {
        names += names.empty() ? "" : ", ";
        names += row.name;
    }
    return names;
}

void optimize(ir::Module& module, OptimizeContext& context, const Schedule& schedule) {
    resolve_aliases(module);
    PassManager manager(module, context, schedule);
    if (schedule.only) {
        manager.run_each(*schedule.only);
        return;
    }
    manager.run_each(opening_passes);
    manager.run_until_settled(repeated_passes);
    manager.run_each(closing_passes);
    if (!context.options.keeps_local_names) {
        remove_local_names(module);
    }
}

}  // namespace sheen::passes

// `SpirvTools::optimize`: the edits of a module's words, around the optimiser.

#include "api/back_end.h"
#include "api/module_input.h"
#include "api/tool_job.h"
#include "api/validation.h"
#include "spirv/edit/defaults.h"
#include "spirv/edit/freeze.h"
#include "spirv/edit/still_valid.h"

namespace sheen {
namespace {

constexpr diag::Warning invalid_module_kept{"invalid-module-kept", "the module is left as it is, being invalid: {}"};

class OptimizeJob : api::ToolJob {
public:
    OptimizeJob(Workspace& workspace, const OptimizeOptions& options, const unstable::PassOptions& passes)
        : ToolJob(workspace, options.diagnostics), workspace_(workspace), options_(options), passes_(passes) {}

    Result run(const Binary& module) {
        CompileOptions settings;
        settings.optimization = options_.optimization;
        settings.strip = options_.strip_debug;
        settings.preserve_bindings = options_.preserve_bindings;
        settings.fast_math = options_.fast_math;
        const std::optional<spirv::Environment> environment = find_environment(options_.validation.target_environment);
        if (!environment || !api::validate_options({}, settings, diagnostics) ||
            !api::validate_passes(passes_, diagnostics)) {
            return refuse_options();
        }
        const spirv::ValidationRules rules = api::to_rules(*environment, options_.validation);
        if (spirv::IndexedModule* input = read_valid(module.words, rules)) {
            rewrite(*input, settings, rules);
        }
        return finish(module.name);
    }

private:
    /// Null for an invalid module. The lifter takes only valid ones, so it is validated even where the user asks to
    /// skip that.
    spirv::IndexedModule* read_valid(std::span<const uint32_t> words, const spirv::ValidationRules& rules) {
        diag::Diagnostics unshown(arena, {.warnings = false, .error_limit = 1});
        diag::Diagnostics& found = options_.skip_validation ? unshown : diagnostics;
        spirv::IndexedModule* input = spirv::IndexedModule::read(arena, found, words);
        if (input != nullptr && spirv::validate_module(arena, found, *input, rules)) {
            return input;
        }
        if (options_.skip_validation &&
            spirv::ModuleView::read(arena, diagnostics, words, spirv::ReadDepth::Instructions)) {
            diagnostics.report(invalid_module_kept, {}, found.records().front()->message);
            result.spirv.assign(words.begin(), words.end());
        }
        return nullptr;
    }

    std::vector<uint32_t> specialize(const spirv::IndexedModule& input) {
        std::vector<uint32_t> specialized;
        const spirv::Constants constants(arena, diagnostics, input.view, input.annotations, options_.default_values);
        if (options_.freeze_constants) {
            spirv::freeze_constants(arena, diagnostics, input.view, input.annotations, constants, spirv::Freezing::All,
                                    specialized);
        } else {
            spirv::set_defaults(input.view, constants, specialized);
        }
        if (!diagnostics.has_errors()) {
            spirv::check_still_valid(arena, diagnostics, input.view.words(), specialized);
        }
        return specialized;
    }

    /// Empty if the options ask for no edit.
    std::vector<uint32_t> edit(const spirv::IndexedModule& input) {
        std::vector<uint32_t> edited;
        if (options_.freeze_constants || !options_.default_values.empty()) {
            edited = specialize(input);
        }
        if (!diagnostics.has_errors() && (options_.strip_debug || options_.strip_nonsemantic)) {
            const std::span<const uint32_t> words = edited.empty() ? input.view.words() : edited;
            edited = api::strip_words(arena, {options_.strip_debug, options_.strip_nonsemantic}, words);
        }
        return edited;
    }

    void rewrite(spirv::IndexedModule& input, const CompileOptions& settings, const spirv::ValidationRules& rules) {
        const std::vector<uint32_t> edited = edit(input);
        if (diagnostics.has_errors()) {
            return;
        }
        spirv::IndexedModule* latest = edited.empty() ? &input : spirv::IndexedModule::read(arena, diagnostics, edited);
        if (latest != nullptr) {
            api::translate_module({workspace_, sources, diagnostics, settings, passes_, result}, *latest, rules);
        }
    }

    Workspace& workspace_;
    const OptimizeOptions& options_;
    const unstable::PassOptions& passes_;
};

}  // namespace

Result unstable::optimize(Compiler& compiler, const Binary& module, const OptimizeOptions& options,
                          const PassOptions& passes) noexcept {
    return Workspace::run(compiler,
                          [&](Workspace& workspace) { return OptimizeJob(workspace, options, passes).run(module); });
}

Result SpirvTools::optimize(const Binary& module, const OptimizeOptions& options) noexcept {
    return unstable::optimize(memory_, module, options, {});
}

}  // namespace sheen

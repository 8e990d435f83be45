// `SpirvTools::optimize`: the edits of a module's words, around the optimiser.

#include "api/back_end.h"
#include "api/module_input.h"
#include "api/source_job.h"
#include "api/tool_job.h"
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
        if (validate(module.words, rules)) {
            rewrite(module.words, settings, rules);
        }
        return finish(module.name);
    }

private:
    /// The lifter takes only valid modules, so it is done even where the user asks to skip it.
    bool validate(std::span<const uint32_t> words, const spirv::ValidationRules& rules) {
        if (!options_.skip_validation) {
            return spirv::validate_module(arena, diagnostics, words, rules);
        }
        diag::Diagnostics found(arena, {.warnings = false, .error_limit = 1});
        if (spirv::validate_module(arena, found, words, rules)) {
            return true;
        }
        if (spirv::ModuleView::read(arena, diagnostics, words, spirv::ReadDepth::Instructions)) {
            diagnostics.report(invalid_module_kept, {}, found.records().front()->message);
            result.spirv.assign(words.begin(), words.end());
        }
        return false;
    }

    std::vector<uint32_t> specialize(std::span<const uint32_t> words) {
        std::vector<uint32_t> specialized;
        const auto view = spirv::ModuleView::read(arena, diagnostics, words, spirv::ReadDepth::Operands);
        if (!view) {
            return specialized;
        }
        const spirv::Annotations annotations(arena, *view);
        const spirv::Constants constants(arena, diagnostics, *view, annotations, options_.default_values);
        if (options_.freeze_constants) {
            spirv::freeze_constants(arena, diagnostics, *view, annotations, constants, spirv::Freezing::All,
                                    specialized);
        } else {
            spirv::set_defaults(*view, constants, specialized);
        }
        if (!diagnostics.has_errors()) {
            spirv::check_still_valid(arena, diagnostics, words, specialized);
        }
        return specialized;
    }

    void rewrite(std::span<const uint32_t> words, const CompileOptions& settings, const spirv::ValidationRules& rules) {
        std::vector<uint32_t> edited;
        if (options_.freeze_constants || !options_.default_values.empty()) {
            edited = specialize(words);
            words = edited;
        }
        if (!diagnostics.has_errors() && (options_.strip_debug || options_.strip_nonsemantic)) {
            edited = std::vector(words.begin(), words.end());
            api::strip_words(arena, {options_.strip_debug, options_.strip_nonsemantic}, edited);
            words = edited;
        }
        if (diagnostics.has_errors()) {
            return;
        }
        if (spirv::IndexedModule* input = spirv::IndexedModule::read(arena, diagnostics, words)) {
            api::translate_module({workspace_, sources, diagnostics, settings, passes_, result}, *input, rules);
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

// The verb `opt`.

#include <algorithm>

#include "cli/default_values.h"
#include "cli/input_file.h"
#include "cli/pass_flags.h"
#include "cli/results.h"
#include "cli/tool_settings.h"
#include "cli/validation_flags.h"
#include "sheen/unstable.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen opt [FLAG...] [FILE] -o FILE

Validates a SPIR-V module from any compiler, and optimises it. Without a file, or with '-', it reads standard input.
A module with a feature that sheen cannot optimise is written as it is, with a warning.

Example:
  sheen opt -O --target-env=vulkan1.3 blur.frag.spv -o blur.fast.spv

Flags:
)";

struct Options : OptimizeOptions {
    unstable::PassOptions passes;
};

using Settings = ToolSettings<Options>;

unstable::PassOptions& passes_of(Settings& settings) {
    return settings.options.passes;
}

template <Optimization Level>
Problem set_level(Settings& settings, std::string_view /*value*/) {
    settings.options.optimization = Level;
    return std::nullopt;
}

Problem set_default_values(Settings& settings, std::string_view text) {
    return add_default_values(settings.options.default_values, text);
}

struct NearestPasses {
    std::string_view flags;  ///< With spaces between them.
    std::string_view passes;
};

/// spirv-opt's flags for single passes. Writing the module anew does what those of the last row ask for.
constexpr NearestPasses nearest_passes[] = {
    {"--inline-entry-points-exhaustive --inline-entry-points-opaque --merge-return --wrap-opkill",
     "inline-functions,remove-early-exits"},
    {"--private-to-local", "localize-variables"},
    {"--scalar-replacement", "split-aggregates"},
    {"--ssa-rewrite --eliminate-local-multi-store --eliminate-local-single-block --eliminate-local-single-store "
     "--convert-local-access-chains",
     "promote-variables"},
    {"--copy-propagate-arrays", "forward-copies"},
    {"--ccp", "simplify,remove-dead-branches"},
    {"--simplify-instructions --combine-access-chains --strength-reduction --eliminate-insert-extract "
     "--eliminate-dead-inserts --vector-dce --reduce-load-size",
     "simplify,remove-unused-values"},
    {"--redundancy-elimination --local-redundancy-elimination --loop-invariant-code-motion", "reuse-values"},
    {"--eliminate-dead-branches", "remove-dead-branches"},
    {"--cfg-cleanup --merge-blocks", "tidy-regions"},
    {"--if-conversion", "convert-ifs"},
    {"--loop-unroll", "promote-variables,unroll-loops"},
    {"--eliminate-dead-code-aggressive",
     "remove-dead-stores,remove-dead-code,remove-unused-functions,remove-unused-globals"},
    {"--eliminate-dead-functions", "remove-unused-functions"},
    {"--eliminate-dead-variables", "remove-unused-globals"},
    {"--compact-ids --eliminate-dead-const --unify-const --remove-duplicates --flatten-decorations "
     "--fold-spec-const-op-composite",
     "remove-unused-values"},
};

constexpr RefusedFlags refused_flags[] = {
    {"--legalize-hlsl --legalize-multidim-array --fix-* --interpolate-fixup",
     "sheen optimises only modules that are valid"},
    {"--graphics-robust-access", "'sheen compile --robust' takes a module and clamps its indices"},
    {"--print-all --time-report", "--print-ir-after=PASS shows the work of sheen's passes"},
    {"--amd-ext-to-khr --canonicalize-ids --code-sink --convert-* --descriptor-* "
     "--eliminate-dead-input-components --eliminate-dead-members --loop-* --modify-maximal-reconvergence "
     "--relax-float-ops --remove-dont-inline --remove-unused-interface-variables --replace-* "
     "--resolve-binding-conflicts --split-combined-image-sampler --spread-volatile-semantics --struct-packing "
     "--switch-descriptorset --trim-capabilities --upgrade-memory-model --workaround-1209",
     "sheen has no pass like it"},
};

Problem read_config(const std::string& path, std::vector<std::string>& translated);

/// Puts the flags of each `-Oconfig=FILE` in its place, and `--passes` in the place of each of spirv-opt's passes.
Problem translate_flags(Arguments arguments, bool may_read_files, std::vector<std::string>& translated) {
    constexpr std::string_view config_flag = "-Oconfig=";
    for (const std::string& argument : arguments) {
        const std::string_view name = std::string_view(argument).substr(0, argument.find('='));
        const auto* row = std::ranges::find_if(nearest_passes,
                                               [&](const NearestPasses& each) { return is_listed(name, each.flags); });
        if (row != std::end(nearest_passes)) {
            translated.push_back(concat({"--passes=", row->passes}));
        } else if (!argument.starts_with(config_flag) || !may_read_files) {
            translated.push_back(argument);
        } else if (Problem problem = read_config(argument.substr(config_flag.size()), translated)) {
            return problem;
        }
    }
    return std::nullopt;
}

/// Flags with white space between them. `#` starts a comment.
Problem read_config(const std::string& path, std::vector<std::string>& translated) {
    std::string text;
    if (Problem problem = read_input(path, text)) {
        return problem;
    }
    std::vector<std::string> words;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = take_word(rest, "\n");
        line = line.substr(0, line.find('#'));
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
            words.emplace_back(word);
        }
    }
    return translate_flags(words, false, translated);
}

constexpr Flag<Settings> flags[] = {
    {{"-o", "FILE", "Write to FILE; '-' is standard output"}, Settings::set_output},
    {{"-O", "", "Optimise for speed"}, set_level<Optimization::Speed>},
    {{"-Os", "", "Optimise for size"}, set_level<Optimization::Size>},
    {{"-O0", "", "Do not optimise (the default)"}, set_level<Optimization::None>},
    {{"--preserve-bindings", "", "Keep the unused resources that -O drops"},
     Settings::set<&Options::preserve_bindings>},
    {{"-fpreserve-bindings", "", ""}, Settings::set<&Options::preserve_bindings>},
    {{"--preserve-interface", "", "Keep unused inputs and outputs, as sheen always does"}, keep_as_is<Settings>},
    {{"--preserve-spec-constants", "", "Keep unused specialization constants, as sheen always does"},
     keep_as_is<Settings>},
    {{"-ffast-math", "", "Let -O reassociate floating-point arithmetic that is not 'precise'"},
     Settings::set<&Options::fast_math>},
    {{"--strip-debug", "", "Remove names, sources and lines; also --strip"}, Settings::set<&Options::strip_debug>},
    {{"--strip", "", ""}, Settings::set<&Options::strip_debug>},
    {{"--strip-nonsemantic", "", "Remove non-semantic instructions, and HLSL's semantics and user types"},
     Settings::set<&Options::strip_nonsemantic>},
    {{"--strip-reflect", "", ""}, Settings::set<&Options::strip_nonsemantic>},
    {{"--set-spec-const-default-value", "VALUES", "New defaults for specialization constants: 'ID:VALUE ID:VALUE'"},
     set_default_values},
    {{"--freeze-spec-const", "", "Make every specialization constant a plain one, at its default"},
     Settings::set<&Options::freeze_constants>},
    {{"--skip-validation", "", "Write an invalid module as it is, with a warning"},
     Settings::set<&Options::skip_validation>},
    {{"--validate-after-all", "", ""}, keep_as_is<Settings>},
    passes_flag<Settings>,
    print_ir_flag<Settings>,
    print_ir_after_flag<Settings>,
};

ExitStatus optimize_file(Settings& settings) {
    const std::string& path = settings.inputs.front();
    std::vector<uint32_t> words;
    if (const Problem problem = read_module(path, words)) {
        return fail(ExitStatus::Failed, *problem);
    }
    if (const Problem problem = respell_default_values({input_name(path), words}, settings.options.default_values)) {
        return fail(ExitStatus::Usage, *problem);
    }
    Compiler compiler;
    const Options& options = settings.options;
    const Result result = unstable::optimize(compiler, {input_name(path), words}, options, options.passes);
    const ExitStatus status = report(result, input_name(path));
    return status == ExitStatus::Done ? save(result, settings.output) : status;
}

}  // namespace

ExitStatus run_opt(Arguments arguments) {
    Settings settings;
    settings.options.optimization = Optimization::None;
    std::vector<std::string> translated;
    if (const Problem problem = translate_flags(arguments, true, translated)) {
        return fail(ExitStatus::Failed, *problem);
    }
    if (const std::optional<ExitStatus> status =
            settings.parse("opt", help, with_validation_flags<Settings>(flags), refused_flags, translated)) {
        return *status;
    }
    // A level takes in every single pass.
    if (settings.options.optimization != Optimization::None) {
        settings.options.passes.passes.clear();
    }
    if (settings.output.empty() && !settings.options.passes.prints()) {
        return fail(ExitStatus::Usage, "say where the result goes, with -o FILE");
    }
    // A module may be optimised in place: the output replaces it only once it is whole.
    if (const Problem problem = settings.settle_one_input("-")) {
        return fail(ExitStatus::Usage, *problem);
    }
    return optimize_file(settings);
}

}  // namespace sheen::cli

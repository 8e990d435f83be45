// The verb `opt`.

#include <utility>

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

/// spirv-opt's form: "ID:VALUE ID:VALUE".
Problem add_default_values(Settings& settings, std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    for (size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(spaces, start);
        const std::string_view pair = text.substr(start, end - start);
        const size_t colon = pair.find(':');
        if (colon == std::string_view::npos || colon == 0 || colon + 1 == pair.size()) {
            return "write 'ID:VALUE ID:VALUE'";
        }
        settings.options.default_values.emplace_back(std::string(pair.substr(0, colon)), pair.substr(colon + 1));
        start = text.find_first_not_of(spaces, end);
    }
    return std::nullopt;
}

/// For a flag that asks for what sheen always does.
Problem keep_as_is(Settings& /*settings*/, std::string_view /*value*/) {
    return std::nullopt;
}

constexpr Flag<Settings> flags[] = {
    {{"-o", "FILE", "Write to FILE; '-' is standard output"}, Settings::set_output},
    {{"-O", "", "Optimise for speed"}, set_level<Optimization::Speed>},
    {{"-Os", "", "Optimise for size"}, set_level<Optimization::Size>},
    {{"-O0", "", "Do not optimise (the default)"}, set_level<Optimization::None>},
    {{"--preserve-bindings", "", "Keep the unused resources that -O drops"},
     Settings::set<&Options::preserve_bindings>},
    {{"-fpreserve-bindings", "", ""}, Settings::set<&Options::preserve_bindings>},
    {{"--preserve-interface", "", "Keep unused inputs and outputs, as sheen always does"}, keep_as_is},
    {{"--preserve-spec-constants", "", "Keep unused specialization constants, as sheen always does"}, keep_as_is},
    {{"-ffast-math", "", "Let -O reassociate floating-point arithmetic that is not 'precise'"},
     Settings::set<&Options::fast_math>},
    {{"--strip-debug", "", "Remove names, sources and lines; also --strip"}, Settings::set<&Options::strip_debug>},
    {{"--strip", "", ""}, Settings::set<&Options::strip_debug>},
    {{"--strip-nonsemantic", "", "Remove non-semantic instructions, and HLSL's semantics and user types"},
     Settings::set<&Options::strip_nonsemantic>},
    {{"--strip-reflect", "", ""}, Settings::set<&Options::strip_nonsemantic>},
    {{"--set-spec-const-default-value", "VALUES", "New defaults for specialization constants: 'ID:VALUE ID:VALUE'"},
     add_default_values},
    {{"--freeze-spec-const", "", "Make every specialization constant a plain one, at its default"},
     Settings::set<&Options::freeze_constants>},
    {{"--skip-validation", "", "Write an invalid module as it is, with a warning"},
     Settings::set<&Options::skip_validation>},
    passes_flag<Settings>,
    print_ir_flag<Settings>,
    print_ir_after_flag<Settings>,
};

ExitStatus optimize_file(const Settings& settings) {
    const std::string& path = settings.inputs.front();
    std::vector<uint32_t> words;
    if (const Problem problem = read_module(path, words)) {
        return fail(ExitStatus::Failed, *problem);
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
    if (const std::optional<ExitStatus> status =
            settings.parse("opt", help, with_validation_flags<Settings>(flags), {}, arguments)) {
        return *status;
    }
    if (settings.output.empty() && !settings.options.passes.prints()) {
        return fail(ExitStatus::Usage, "say where the result goes, with -o FILE");
    }
    // A module may be optimised in place: the output replaces it only once it is whole.
    const std::string output = std::exchange(settings.output, "-");
    if (const Problem problem = settings.settle_one_input("-")) {
        return fail(ExitStatus::Usage, *problem);
    }
    settings.output = output.empty() ? "-" : output;
    return optimize_file(settings);
}

}  // namespace sheen::cli

// The verb `specialize`.

#include "cli/input_file.h"
#include "cli/load_module.h"
#include "cli/results.h"
#include "cli/set_flag.h"
#include "cli/source_verb.h"
#include "cli/verbs.h"
#include "sheen/edit.h"
#include "sheen/spirv.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen specialize [FLAG...] FILE -o FILE

Freezes the specialization constants that --set names, and folds whatever depends only on them. The others stay
specializable. The input is SPIR-V, or a source, which is compiled first with any flags of 'sheen compile'.
With -O or -Os the result is optimised, which removes the branches that the values decide.

Example:
  sheen specialize --set STEPS=4 --set 0=128 particles.comp.spv -o particles4.spv

Flags:
)";

constexpr Flag<CompileSettings> flags[] = {
    {set_flag_syntax,
     [](CompileSettings& settings, std::string_view text) {
         return add_specialization_value(settings.values, text);
     }},
    {{"--all", "", "Freeze the other constants too, at their defaults"},
     [](CompileSettings& settings, std::string_view) {
         settings.freezes_all = true;
         return Problem();
     }},
    {{"-o", "FILE", "Write to FILE; '-' is standard output"}, set_output},
};

Problem check_command(const CompileSettings& settings) {
    if (settings.inputs.size() != 1) {
        return "this verb takes one file; 'sheen specialize --help' has an example";
    }
    if (settings.values.empty() && !settings.freezes_all) {
        return "say which constants to freeze, with --set NAME=VALUE or --all";
    }
    if (settings.output.empty()) {
        return "say where the result goes, with -o FILE";
    }
    if (settings.product != Product::Spirv) {
        return "this verb writes only a SPIR-V binary; 'sheen dis' gives its text";
    }
    return std::nullopt;
}

/// What is left to do once the constants are frozen. A module does not say how its device lays blocks out.
OptimizeOptions finishing(const CompileOptions& options) {
    return {.validation = {.skip_block_layout = true, .allow_local_size_id = true},
            .optimization = options.optimization,
            .preserve_bindings = options.preserve_bindings,
            .fast_math = options.fast_math,
            .strip_debug = options.strip,
            .diagnostics = options.diagnostics};
}

ExitStatus specialize(const CompileSettings& settings) {
    const Input& input = settings.inputs.front();
    // --set needs the names.
    CompileSettings loading = settings;
    loading.options.strip = false;
    std::vector<uint32_t> words;
    if (const ExitStatus status = load_module(loading, input, words); status != ExitStatus::Done) {
        return status;
    }
    const std::string_view name = input_name(input.path);
    Result result =
        Editor().specialize({name, words}, {settings.values, settings.freezes_all, settings.options.diagnostics});
    ExitStatus status = report(result, name);
    if (status == ExitStatus::Done && (settings.options.optimization != Optimization::None || settings.options.strip)) {
        result = SpirvTools().optimize({name, result.spirv}, finishing(settings.options));
        status = report(result, name);
    }
    return status == ExitStatus::Done ? save(result, settings.output) : status;
}

}  // namespace

ExitStatus run_specialize(Arguments arguments) {
    return run_source_verb({"specialize", help, flags, check_command, specialize}, arguments);
}

}  // namespace sheen::cli

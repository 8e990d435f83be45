#include "cli/source_verb.h"

#include "cli/input_file.h"
#include "cli/verbs.h"

namespace sheen::cli {
namespace {

Problem check_output_is_no_input(const CompileSettings& settings) {
    const std::optional<FileIdentity> output = settings.output == "-" ? std::nullopt : identify_file(settings.output);
    for (const Input& input : settings.inputs) {
        if (output && input.path != "-" && output == identify_file(input.path)) {
            return concat({"the output '", settings.output, "' is also an input"});
        }
    }
    return std::nullopt;
}

}  // namespace

ExitStatus run_source_verb(const SourceVerb& verb, Arguments arguments) {
    CompileSettings settings;
    if (const Problem problem = parse_compile_flags(verb.name, arguments, settings, verb.flags)) {
        return fail(ExitStatus::Usage, *problem);
    }
    if (settings.wants_help) {
        return print(concat({verb.help, CommandLine<CompileSettings>{verb.flags}.describe()}));
    }
    if (settings.wants_version) {
        return print_version();
    }
    for (const auto check : {verb.check_command, check_output_is_no_input}) {
        if (const Problem problem = check(settings)) {
            return fail(ExitStatus::Usage, *problem);
        }
    }
    settings.options.diagnostics.color = settings.color ? *settings.color : terminal_wants_color();
    return verb.work(settings);
}

}  // namespace sheen::cli

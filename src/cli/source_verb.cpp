#include "cli/source_verb.h"

#include "cli/results.h"
#include "cli/verbs.h"

namespace sheen::cli {
namespace {

Problem check_output_is_no_input(const CompileSettings& settings) {
    for (const Input& input : settings.inputs) {
        if (Problem problem = check_is_not_input(settings.output, input.path)) {
            return problem;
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

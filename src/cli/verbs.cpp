#include "cli/verbs.h"

#include "sheen/compiler.h"

namespace sheen::cli {
namespace {

struct Verb {
    std::string_view name;
    std::string_view summary;
    ExitStatus (*run)(Arguments arguments);
};

constexpr Verb verbs[] = {
    {"compile", "Compile GLSL, SkSL or SPIR-V to SPIR-V, GLSL, HLSL, MSL, WGSL or SkSL", run_compile},
    {"check", "Give the errors and warnings, and write nothing", run_check},
    {"as", "Assemble SPIR-V", run_as},
    {"dis", "Disassemble SPIR-V", run_dis},
    {"val", "Validate SPIR-V", run_val},
    {"opt", "Optimise SPIR-V", run_opt},
    {"reflect", "Say what shaders need from their host", run_reflect},
    {"specialize", "Freeze specialization constants, and fold what depends on them", run_specialize},
};

constexpr std::string_view help_footer = R"(
Example:
  sheen compile blur.frag -o blur.frag.spv

'sheen VERB --help' lists a verb's flags, and 'sheen --version' prints the version.
)";

std::string help() {
    constexpr size_t summary_column = 14;
    std::string text = "Usage: sheen VERB [FLAG...] FILE...\n\nVerbs:\n";
    for (const Verb& verb : verbs) {
        std::string line = concat({"  ", verb.name});
        line.resize(summary_column, ' ');
        text += concat({line, verb.summary, "\n"});
    }
    return concat({text, help_footer});
}

}  // namespace

ExitStatus run_verb(Arguments arguments) {
    if (arguments.empty()) {
        print_to_standard_error(help());
        return ExitStatus::Usage;
    }
    const std::string_view word = arguments.front();
    for (const Verb& verb : verbs) {
        if (verb.name == word) {
            return verb.run(arguments.subspan(1));
        }
    }
    if (word == "--help" || word == "-h") {
        return print(help());
    }
    if (word == "--version") {
        return print_version();
    }
    return fail(ExitStatus::Usage,
                concat({"'", word, "' is not a verb; try 'sheen compile FILE', or 'sheen --help' for the list"}));
}

ExitStatus print_version() {
    const bool stands_in = program_name() != "sheen";
    return print(
        concat({"sheen ", version(), stands_in ? ", standing in for " : "", stands_in ? program_name() : "", "\n"}));
}

}  // namespace sheen::cli

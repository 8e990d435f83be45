#pragma once

#include <span>
#include <string_view>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// A verb that takes the flags of `compile` beside its own, and writes one output.
struct SourceVerb {
    std::string_view name;
    std::string_view help;  ///< Its own flags are listed after this.
    std::span<const Flag<CompileSettings>> flags;
    Problem (*check_command)(const CompileSettings& settings);
    ExitStatus (*work)(const CompileSettings& settings);
};

/// Reads and checks the command line, answers `--help` and `--version`, and else does the verb's work.
ExitStatus run_source_verb(const SourceVerb& verb, Arguments arguments);

}  // namespace sheen::cli

#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// One input with one combination of the permuted macros.
struct Job {
    const Input* input = nullptr;
    std::span<const Macro> macros;
    std::string output;       ///< Empty when nothing is written. "-" is standard output.
    std::string rule_target;  ///< Escaped. Empty unless dependencies are wanted.
    std::string rule_file;    ///< Empty unless they are wanted beside the output.
};

struct OutputPlan {
    std::vector<std::vector<Macro>> combinations;
    std::vector<Job> jobs;      ///< By input and then by combination; for a program, the other way round.
    bool is_in_folder = false;  ///< Whether `-o` names a folder, which is made where it is missing.
};

/// Replaces each folder among the inputs with the shaders under it.
Problem expand_folders(CompileSettings& settings);

/// Refuses a plan in which two jobs share an output, or an output would replace an input.
Problem plan_outputs(const CompileSettings& settings, OutputPlan& plan);

}  // namespace sheen::cli

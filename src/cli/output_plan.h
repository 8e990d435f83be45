#pragma once

#include <string>
#include <vector>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// Where the product of each input goes.
struct OutputPlan {
    std::vector<std::string> paths;  ///< One for each input, or none when nothing is written. "-" is standard output.
    bool is_in_folder = false;       ///< Whether `-o` names a folder, which is made where it is missing.
};

/// Refuses a plan in which two inputs share an output, or an output would replace an input.
Problem plan_outputs(const CompileSettings& settings, OutputPlan& plan);

}  // namespace sheen::cli

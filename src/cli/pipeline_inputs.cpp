#include "cli/pipeline_inputs.h"

#include "cli/input_file.h"
#include "cli/results.h"

namespace sheen::cli {

Problem PipelineInputs::add(const CompileSettings& settings, const Input& input) {
    std::string& text = texts_.emplace_back();
    if (Problem problem = read_input(input.path, text)) {
        return problem;
    }
    FileIncluder& includer = includers_.emplace_back(input.path, settings.include_folders);
    inputs_.push_back({{input_name(input.path), text}, settings.options});
    inputs_.back().options.stage = input.stage;
    inputs_.back().options.include = [&includer](const IncludeRequest& request) {
        return includer.include(request);
    };
    return std::nullopt;
}

}  // namespace sheen::cli

#include "cli/pipeline_inputs.h"

#include "cli/input_file.h"
#include "cli/results.h"

namespace sheen::cli {

/// Only a source that will be read again is kept in the cache.
Problem PipelineInputs::read(const CompileSettings& settings, const std::string& path, std::string_view& text) {
    if (path == "-" || !settings.permutations.empty() || settings.product == Product::Nothing) {
        return finder_.cache().read(path, text);
    }
    Problem problem = read_input(path, texts_.emplace_back());
    text = texts_.back();
    return problem;
}

Problem PipelineInputs::add(const CompileSettings& settings, const Input& input, std::span<const Macro> macros) {
    std::string_view text;
    if (Problem problem = read(settings, input.path, text)) {
        return problem;
    }
    FileIncluder& includer = includers_.emplace_back(settings.include_folders, settings.confines_includes, finder_);
    includer.add_source(input.path);
    CompileOptions& options =
        inputs_.emplace_back(PipelineInput{{input_name(input.path), text}, settings.options}).options;
    options.stage = input.stage;
    options.macros.insert(options.macros.end(), macros.begin(), macros.end());
    options.include = [&includer](const IncludeRequest& request) {
        return includer.include(request);
    };
    return std::nullopt;
}

Problem PipelineInputs::add_to_last(const std::string& path) {
    includers_.back().add_source(path);
    return read_input(path, inputs_.back().options.linked_sources.emplace_back(LinkedSource{path}).text);
}

}  // namespace sheen::cli

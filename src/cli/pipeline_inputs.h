#pragma once

#include <deque>
#include <string>
#include <vector>

#include "cli/compile_settings.h"
#include "cli/file_includer.h"
#include "sheen/pipeline.h"

namespace sheen::cli {

/// Files that have been read, each with the options that the command line gives it.
class PipelineInputs {
public:
    /// Reads the file, and makes it the last of `all`.
    Problem add(const CompileSettings& settings, const Input& input);

    const std::vector<PipelineInput>& all() const {
        return inputs_;
    }

private:
    std::deque<std::string> texts_;
    std::deque<FileIncluder> includers_;
    std::vector<PipelineInput> inputs_;
};

}  // namespace sheen::cli

#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "cli/compile_settings.h"
#include "cli/file_includer.h"
#include "sheen/compiler.h"

namespace sheen::cli {

/// Files in the form that the library takes them. The settings and the finder must outlive it.
class PipelineInputs {
public:
    explicit PipelineInputs(FileFinder& finder) : finder_(finder) {}

    /// `macros` come after those of the settings.
    Problem add(const CompileSettings& settings, const Input& input, std::span<const Macro> macros = {});

    /// Makes a file a further one of the last input's stage.
    Problem add_to_last(const std::string& path);

    std::span<PipelineInput> all() {
        return inputs_;
    }

    /// The files that an input has needed so far, itself among them.
    std::vector<std::string> files_of(size_t index) {
        return includers_[index].files();
    }

private:
    Problem read(const CompileSettings& settings, const std::string& path, std::string_view& text);

    FileFinder& finder_;
    std::deque<std::string> texts_;
    std::deque<FileIncluder> includers_;
    std::vector<PipelineInput> inputs_;
};

}  // namespace sheen::cli

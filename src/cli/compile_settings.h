#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags.h"
#include "sheen/options.h"
#include "sheen/pipeline.h"
#include "sheen/specialization.h"
#include "sheen/unstable.h"

namespace sheen::cli {

/// What is made of each input.
enum class Product : uint8_t { Spirv, Assembly, Translation, PreprocessedSource, Ir, Nothing };

struct Input {
    std::string path;  ///< "-" is standard input.
    std::optional<Stage> stage;
};

/// The command line of a verb that takes sources.
struct CompileSettings {
    std::vector<Input> inputs;
    CompileOptions options;  ///< Its stage is the last one that a flag named.
    std::vector<std::string> include_folders;
    std::string output;  ///< Empty without `-o`.
    Product product = Product::Spirv;
    bool links = false;  ///< The inputs are the stages of one program.
    bool names_outputs_after_inputs = false;
    std::optional<bool> color;                ///< Absent where the terminal decides.
    std::vector<SpecializationValue> values;  ///< From `--set`.
    bool freezes_all = false;
    FormatOptions format;
    unstable::PassOptions passes;
    bool wants_help = false;
    bool wants_version = false;
};

inline unstable::PassOptions& passes_of(CompileSettings& settings) {
    return settings.passes;
}

/// A verb's `own_flags` come before those of `compile`.
Problem parse_compile_flags(std::string_view verb, Arguments arguments, CompileSettings& settings,
                            std::span<const Flag<CompileSettings>> own_flags = {});

std::string describe_compile_flags();

}  // namespace sheen::cli

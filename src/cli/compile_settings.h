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

enum class WordFormat : uint8_t {
    Binary,
    Numbers,      ///< Hexadecimal words with commas between them.
    Initializer,  ///< The same in braces.
};

enum class Dependencies : uint8_t { None, Only, Too };

/// A macro that takes each of its values in turn.
struct Permutation {
    std::string name;
    std::vector<std::string> values;
};

struct Input {
    std::string path;  ///< "-" is standard input.
    std::optional<Stage> stage;
};

/// The command line of a verb that takes sources.
struct CompileSettings {
    std::vector<Input> inputs;
    CompileOptions options;  ///< Its stage is the last one that a flag named.
    std::vector<std::string> include_folders;
    bool confines_includes = false;
    std::string output;  ///< Empty without `-o`.
    Product product = Product::Spirv;
    bool links = false;  ///< The inputs are the stages of one program.
    bool names_outputs_after_inputs = false;
    std::optional<bool> color;                ///< Absent where the terminal decides.
    std::vector<SpecializationValue> values;  ///< From `--set`.
    bool freezes_all = false;
    FormatOptions format;
    unstable::PassOptions passes;
    WordFormat word_format = WordFormat::Binary;
    Dependencies dependencies = Dependencies::None;
    std::string dependency_file;    ///< Empty without `-MF`.
    std::string dependency_target;  ///< Empty without `-MT`.
    std::vector<Permutation> permutations;
    unsigned thread_count = 1;
    std::optional<DiagnosticFormat> diagnostic_format;  ///< Absent for text.
    bool has_folder_input = false;
    bool is_glslc = false;  ///< It names and counts as glslc does.
    bool wants_limits = false;
    bool wants_help = false;
    bool wants_version = false;
};

inline unstable::PassOptions& passes_of(CompileSettings& settings) {
    return settings.passes;
}

Problem choose_stage(std::string_view word, std::optional<Stage>& stage);
Problem set_output(CompileSettings& settings, std::string_view path);
Problem add_include_folder(CompileSettings& settings, std::string_view folder);
Problem define_macro(CompileSettings& settings, std::string_view definition);
Problem undefine_macro(CompileSettings& settings, std::string_view name);

/// glslc's form is "NAME VALUE NAME VALUE". "NAME=VALUE,NAME=VALUE" needs no quotes.
Problem add_limits(CompileOptions& options, std::string_view text);

/// Makes debug information name the files under the working folder by their relative paths.
void set_debug_root(CompileOptions& options);

/// A verb's `own_flags` come before those of `compile`.
Problem parse_compile_flags(std::string_view verb, Arguments arguments, CompileSettings& settings,
                            std::span<const Flag<CompileSettings>> own_flags = {});

std::string describe_compile_flags();

}  // namespace sheen::cli

#pragma once

#include <optional>
#include <string>

#include "cli/compile_settings.h"

namespace sheen::compat {

struct DefaultSet {
    std::optional<Stage> stage;  ///< None is every stage.
    uint32_t number = 0;
};

/// The command line of glslang. The inputs, the options, the output and the include folders are those of the base.
struct GlslangSettings : cli::CompileSettings {
    bool generates = false;   ///< Modules are written.
    bool has_client = false;  ///< A flag has named Vulkan or OpenGL.
    bool is_for_opengl = false;
    std::optional<TargetEnvironment> environment;
    bool is_desktop_by_default = false;
    bool reads_standard_input = false;
    bool is_quiet = false;   ///< It does not print the names of the inputs.
    bool is_silent = false;  ///< Nor their errors.
    bool shows_columns = false;
    bool shows_absolute_paths = false;
    bool prints_assembly = false;
    bool validates = false;
    bool validates_interfaces = false;
    bool writes_hexadecimal = false;
    std::string variable_name;  ///< Of the array that `--vn` asks for.
    bool is_relaxed = false;
    RelaxedRules relaxed_rules;
    bool names_counter_set = false;
    std::vector<DefaultSet> default_sets;
    bool wants_configuration = false;
    bool wants_bare_version = false;
};

/// Also reads the `.conf` files among the arguments, and settles the options.
cli::Problem parse_glslang_flags(cli::Arguments arguments, GlslangSettings& settings);

std::string describe_glslang_flags();

}  // namespace sheen::compat

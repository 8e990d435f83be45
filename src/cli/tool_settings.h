#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/flags.h"
#include "cli/verbs.h"

namespace sheen::cli {

constexpr std::string_view environment_help =
    "spv1.0 to spv1.6 (the default), vulkan1.0 to vulkan1.4, opengl4.5, opencl2.2, ...";

/// The command line of `as`, `dis` or `val`, and the flags that they share.
template <typename Options>
struct ToolSettings {
    Options options;
    std::vector<std::string> inputs;
    std::string output;  ///< Empty without `-o`.
    bool wants_help = false;
    bool wants_version = false;

    template <bool Options::*Switch, bool Value = true>
    static Problem set(ToolSettings& settings, std::string_view /*value*/) {
        settings.options.*Switch = Value;
        return std::nullopt;
    }

    static Problem set_environment(ToolSettings& settings, std::string_view name) {
        settings.options.target_environment = name;
        return std::nullopt;
    }

    static Problem set_output(ToolSettings& settings, std::string_view path) {
        settings.output = path;
        return std::nullopt;
    }

    template <bool ToolSettings::*Wish>
    static Problem ask(ToolSettings& settings, std::string_view /*value*/) {
        settings.*Wish = true;
        return std::nullopt;
    }

    static void add_input(ToolSettings& settings, std::string_view path) {
        settings.inputs.emplace_back(path);
    }

    static constexpr Flag<ToolSettings> version_flag{{"--version", "", "Print the version"},
                                                     ask<&ToolSettings::wants_version>};
    static constexpr Flag<ToolSettings> help_flag{{"--help", "", "Print this help"}, ask<&ToolSettings::wants_help>};
    static constexpr Flag<ToolSettings> short_help_flag{{"-h", "", ""}, ask<&ToolSettings::wants_help>};

    /// Gives a status if that is all there is to do: the command line is wrong, or asks for the help or the version.
    std::optional<ExitStatus> parse(std::string_view verb, std::string_view help,
                                    std::span<const Flag<ToolSettings>> flags, std::span<const RefusedFlags> refused,
                                    Arguments arguments) {
        const CommandLine<ToolSettings> command_line{flags, refused, add_input};
        if (const Problem problem = command_line.parse(verb, arguments, *this)) {
            return fail(ExitStatus::Usage, *problem);
        }
        if (wants_help) {
            return print(concat({help, command_line.describe()}));
        }
        if (wants_version) {
            return print_version();
        }
        options.diagnostics.color = terminal_wants_color();
        return std::nullopt;
    }
};

}  // namespace sheen::cli

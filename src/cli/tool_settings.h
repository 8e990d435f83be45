#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/flags.h"
#include "cli/paths.h"
#include "cli/results.h"
#include "cli/verbs.h"

namespace sheen::cli {

/// The command line of `as`, `dis`, `val` or `opt`, and the flags that they share.
template <typename Options>
struct ToolSettings {
    Options options;
    std::vector<std::string> inputs;
    std::string output;  ///< Empty without `-o`.
    bool wants_help = false;
    bool wants_version = false;

    template <auto Switch, bool Value = true>
    static Problem set(ToolSettings& settings, std::string_view /*value*/) {
        settings.options.*Switch = Value;
        return std::nullopt;
    }

    static Problem set_environment(ToolSettings& settings, std::string_view name) {
        settings.options.target_environment = name;
        return std::nullopt;
    }

    static Problem set_output(ToolSettings& settings, std::string_view path) {
        settings.output = with_forward_slashes(path);
        return std::nullopt;
    }

    template <bool ToolSettings::*Wish>
    static Problem ask(ToolSettings& settings, std::string_view /*value*/) {
        settings.*Wish = true;
        return std::nullopt;
    }

    static void add_input(ToolSettings& settings, std::string_view path) {
        settings.inputs.push_back(with_forward_slashes(path));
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

    /// For a verb that makes one file of another: fills in the defaults.
    Problem settle_one_input(std::string_view default_output) {
        if (inputs.size() > 1) {
            return concat({"this verb takes one file, and was given '", inputs[0], "' and '", inputs[1], "'"});
        }
        inputs.resize(1, "-");
        if (output.empty()) {
            output = std::string(default_output);
        }
        return std::nullopt;
    }

    /// The same, where the output is of another kind than the input and must not replace it.
    Problem settle_conversion(std::string_view default_output) {
        const Problem problem = settle_one_input(default_output);
        return problem ? problem : check_is_not_input(output, inputs.front());
    }
};

}  // namespace sheen::cli

// The verb `as`.

#include "cli/input_file.h"
#include "cli/results.h"
#include "cli/tool_settings.h"
#include "cli/verbs.h"
#include "sheen/spirv.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen as [FLAG...] [FILE]

Assembles SPIR-V text into a module, and does not validate it. Without a file, or with '-', it reads standard input.

Example:
  sheen as --target-env vulkan1.3 blur.spvasm -o blur.spv

Flags:
)";

using Settings = ToolSettings<AssembleOptions>;

constexpr Flag<Settings> flags[] = {
    {{"-o", "FILE", "Write to FILE, and not to out.spv; '-' is standard output"}, Settings::set_output},
    {{"--target-env", "ENVIRONMENT", "Gives the version; by default a '; Version:' comment does, or else it is 1.6"},
     Settings::set_environment},
    {{"--preserve-numeric-ids", "", "Give %12 the id 12; named ids take the numbers that are left"},
     Settings::set<&AssembleOptions::preserve_numeric_ids>},
    Settings::version_flag,
    Settings::help_flag,
    Settings::short_help_flag,
};

}  // namespace

ExitStatus run_as(Arguments arguments) {
    Settings settings;
    if (const std::optional<ExitStatus> status = settings.parse("as", help, flags, {}, arguments)) {
        return *status;
    }
    if (const Problem problem = settings.settle_conversion("out.spv")) {
        return fail(ExitStatus::Usage, *problem);
    }
    const std::string& input = settings.inputs.front();
    const MappedFile mapped(input == "-" ? "" : input);
    std::string copy;
    if (const Problem problem = mapped.bytes().empty() ? read_input(input, copy) : std::nullopt) {
        return fail(ExitStatus::Failed, *problem);
    }
    const std::string_view text = mapped.bytes().empty() ? copy : mapped.bytes();
    const Result result = SpirvTools().assemble({input_name(input), text}, settings.options);
    const ExitStatus status = report(result, input_name(input));
    return status == ExitStatus::Done ? save(result, settings.output) : status;
}

}  // namespace sheen::cli

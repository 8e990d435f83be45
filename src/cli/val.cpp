// The verb `val`.

#include <algorithm>

#include "cli/input_file.h"
#include "cli/results.h"
#include "cli/tool_settings.h"
#include "cli/validation_flags.h"
#include "cli/verbs.h"
#include "sheen/spirv.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen val [FLAG...] [FILE...]

Validates SPIR-V modules, and prints nothing for a valid one. A folder stands for all the .spv files under it.
Without a file, or with '-', it reads standard input.

Example:
  sheen val --target-env vulkan1.3 blur.frag.spv

Flags:
)";

using Settings = ToolSettings<ValidateOptions>;

ExitStatus validate_file(SpirvTools& tools, const std::string& path, const ValidateOptions& options) {
    std::vector<uint32_t> words;
    if (const Problem problem = read_module(path, words)) {
        return fail(ExitStatus::Failed, *problem);
    }
    return report(tools.validate({input_name(path), words}, options), input_name(path));
}

}  // namespace

ExitStatus run_val(Arguments arguments) {
    Settings settings;
    if (const std::optional<ExitStatus> status =
            settings.parse("val", help, with_validation_flags<Settings>({}), {}, arguments)) {
        return *status;
    }
    if (settings.inputs.empty()) {
        settings.inputs.emplace_back("-");
    }
    ExitStatus status = ExitStatus::Done;
    std::vector<std::string> files;
    for (const std::string& input : settings.inputs) {
        if (const Problem problem = list_files(
                input, [](std::string_view name) { return name.ends_with(".spv"); }, files)) {
            status = fail(ExitStatus::Failed, *problem);
        }
    }
    SpirvTools tools;
    for (size_t index = 0; index < files.size() && status != ExitStatus::Usage; ++index) {
        status = std::max(status, validate_file(tools, files[index], settings.options));
    }
    return status;
}

}  // namespace sheen::cli

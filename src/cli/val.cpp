// The verb `val`.

#include <algorithm>
#include <charconv>

#include "cli/input_file.h"
#include "cli/results.h"
#include "cli/tool_settings.h"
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

template <uint32_t ModuleLimits::*Limit>
Problem set_limit(Settings& settings, std::string_view digits) {
    const char* end = digits.data() + digits.size();
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, settings.options.limits.*Limit);
    return parsed.ec == std::errc() && parsed.ptr == end ? Problem() : "use a whole number from 0 to 4294967295";
}

constexpr Flag<Settings> flags[] = {
    {{"--target-env", "ENVIRONMENT",
      "spv1.0 to spv1.6 (the default), vulkan1.0 to vulkan1.4, opengl4.5, opencl2.2, ..."},
     Settings::set_environment},
    {{"--relax-block-layout", "", "Allow VK_KHR_relaxed_block_layout's layouts, as Vulkan 1.1 does"},
     Settings::set<&ValidateOptions::relax_block_layout>},
    {{"--uniform-buffer-standard-layout", "", "Allow std430 in uniform buffers"},
     Settings::set<&ValidateOptions::uniform_buffer_standard_layout>},
    {{"--scalar-block-layout", "", "Allow VK_EXT_scalar_block_layout's layouts"},
     Settings::set<&ValidateOptions::scalar_block_layout>},
    {{"--workgroup-scalar-block-layout", "", "Allow the scalar layout in Workgroup blocks"},
     Settings::set<&ValidateOptions::workgroup_scalar_block_layout>},
    {{"--skip-block-layout", "", "Do not check the layout of blocks"},
     Settings::set<&ValidateOptions::skip_block_layout>},
    {{"--relax-logical-pointer", "", "Let variables hold logical pointers, and functions return them"},
     Settings::set<&ValidateOptions::relax_logical_pointer>},
    {{"--relax-struct-store", "", "Allow a store between struct types that are laid out alike"},
     Settings::set<&ValidateOptions::relax_struct_store>},
    {{"--allow-localsizeid", "", "Allow LocalSizeId in every environment"},
     Settings::set<&ValidateOptions::allow_local_size_id>},
    {{"--allow-offset-texture-operand", "", "Allow the Offset image operand outside gathers"},
     Settings::set<&ValidateOptions::allow_offset_texture_operand>},
    {{"--allow-vulkan-32-bit-bitwise", "", "Allow bit instructions on integers of any width in Vulkan"},
     Settings::set<&ValidateOptions::allow_vulkan_32_bit_bitwise>},
    {{"--before-hlsl-legalization", "", "Allow what an HLSL compiler writes before it legalises a module"},
     Settings::set<&ValidateOptions::before_hlsl_legalization>},
    {{"--max-struct-members", "N", "Members of a struct (16383)"}, set_limit<&ModuleLimits::struct_members>},
    {{"--max-struct-depth", "N", "Nesting of structs (255)"}, set_limit<&ModuleLimits::struct_depth>},
    {{"--max-local-variables", "N", "Variables in functions (524287)"}, set_limit<&ModuleLimits::local_variables>},
    {{"--max-global-variables", "N", "Global variables (65535)"}, set_limit<&ModuleLimits::global_variables>},
    {{"--max-switch-branches", "N", "Cases of a switch (16383)"}, set_limit<&ModuleLimits::switch_branches>},
    {{"--max-function-args", "N", "Parameters of a function (255)"}, set_limit<&ModuleLimits::function_arguments>},
    {{"--max-control-flow-nesting-depth", "N", "Nesting of control flow (1023)"},
     set_limit<&ModuleLimits::control_flow_depth>},
    {{"--max-access-chain-indexes", "N", "Indexes of an access chain (255)"},
     set_limit<&ModuleLimits::access_chain_indexes>},
    {{"--max-id-bound", "N", "The bound on ids (4194303)"}, set_limit<&ModuleLimits::id_bound>},
    Settings::version_flag,
    Settings::help_flag,
    Settings::short_help_flag,
};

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
    if (const std::optional<ExitStatus> status = settings.parse("val", help, flags, {}, arguments)) {
        return *status;
    }
    if (settings.inputs.empty()) {
        settings.inputs.emplace_back("-");
    }
    ExitStatus status = ExitStatus::Done;
    std::vector<std::string> files;
    for (const std::string& input : settings.inputs) {
        if (const Problem problem = list_files(input, ".spv", files)) {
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

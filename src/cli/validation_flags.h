#pragma once

#include <span>
#include <vector>

#include "cli/flags.h"
#include "sheen/spirv.h"

// The flags that say what a valid module is, which `val` and `opt` share.

namespace sheen::cli {

inline ValidateOptions& validation_of(ValidateOptions& options) {
    return options;
}

inline ValidateOptions& validation_of(OptimizeOptions& options) {
    return options.validation;
}

template <typename Settings>
Problem set_validation_environment(Settings& settings, std::string_view name) {
    validation_of(settings.options).target_environment = name;
    return std::nullopt;
}

template <typename Settings, bool ValidateOptions::*Switch>
Problem allow(Settings& settings, std::string_view /*value*/) {
    validation_of(settings.options).*Switch = true;
    return std::nullopt;
}

template <typename Settings, uint32_t ModuleLimits::*Limit>
Problem set_limit(Settings& settings, std::string_view digits) {
    return parse_number(digits, validation_of(settings.options).limits.*Limit);
}

template <typename Settings>
constexpr Flag<Settings> validation_flags[] = {
    {{"--target-env", "ENVIRONMENT",
      "spv1.0 to spv1.6 (the default), vulkan1.0 to vulkan1.4, opengl4.5, opencl2.2, ..."},
     set_validation_environment<Settings>},
    {{"--relax-block-layout", "", "Allow VK_KHR_relaxed_block_layout's layouts, as Vulkan 1.1 does"},
     allow<Settings, &ValidateOptions::relax_block_layout>},
    {{"--uniform-buffer-standard-layout", "", "Allow std430 in uniform buffers"},
     allow<Settings, &ValidateOptions::uniform_buffer_standard_layout>},
    {{"--scalar-block-layout", "", "Allow VK_EXT_scalar_block_layout's layouts"},
     allow<Settings, &ValidateOptions::scalar_block_layout>},
    {{"--workgroup-scalar-block-layout", "", "Allow the scalar layout in Workgroup blocks"},
     allow<Settings, &ValidateOptions::workgroup_scalar_block_layout>},
    {{"--skip-block-layout", "", "Do not check the layout of blocks"},
     allow<Settings, &ValidateOptions::skip_block_layout>},
    {{"--relax-logical-pointer", "", "Let variables hold logical pointers, and functions return them"},
     allow<Settings, &ValidateOptions::relax_logical_pointer>},
    {{"--relax-struct-store", "", "Allow a store between struct types that are laid out alike"},
     allow<Settings, &ValidateOptions::relax_struct_store>},
    {{"--allow-localsizeid", "", "Allow LocalSizeId in every environment"},
     allow<Settings, &ValidateOptions::allow_local_size_id>},
    {{"--allow-offset-texture-operand", "", "Allow the Offset image operand outside gathers"},
     allow<Settings, &ValidateOptions::allow_offset_texture_operand>},
    {{"--allow-vulkan-32-bit-bitwise", "", "Allow bit instructions on integers of any width in Vulkan"},
     allow<Settings, &ValidateOptions::allow_vulkan_32_bit_bitwise>},
    {{"--before-hlsl-legalization", "", "Allow what an HLSL compiler writes before it legalises a module"},
     allow<Settings, &ValidateOptions::before_hlsl_legalization>},
    {{"--max-struct-members", "N", "Members of a struct (16383)"}, set_limit<Settings, &ModuleLimits::struct_members>},
    {{"--max-struct-depth", "N", "Nesting of structs (255)"}, set_limit<Settings, &ModuleLimits::struct_depth>},
    {{"--max-local-variables", "N", "Variables in functions (524287)"},
     set_limit<Settings, &ModuleLimits::local_variables>},
    {{"--max-global-variables", "N", "Global variables (65535)"}, set_limit<Settings, &ModuleLimits::global_variables>},
    {{"--max-switch-branches", "N", "Cases of a switch (16383)"}, set_limit<Settings, &ModuleLimits::switch_branches>},
    {{"--max-function-args", "N", "Parameters of a function (255)"},
     set_limit<Settings, &ModuleLimits::function_arguments>},
    {{"--max-control-flow-nesting-depth", "N", "Nesting of control flow (1023)"},
     set_limit<Settings, &ModuleLimits::control_flow_depth>},
    {{"--max-access-chain-indexes", "N", "Indexes of an access chain (255)"},
     set_limit<Settings, &ModuleLimits::access_chain_indexes>},
    {{"--max-id-bound", "N", "The bound on ids (4194303)"}, set_limit<Settings, &ModuleLimits::id_bound>},
};

/// A verb's own flags, then these, then those that every tool has.
template <typename Settings>
std::vector<Flag<Settings>> with_validation_flags(std::span<const Flag<Settings>> own) {
    std::vector<Flag<Settings>> flags(own.begin(), own.end());
    flags.insert(flags.end(), std::begin(validation_flags<Settings>), std::end(validation_flags<Settings>));
    flags.insert(flags.end(), {Settings::version_flag, Settings::help_flag, Settings::short_help_flag});
    return flags;
}

}  // namespace sheen::cli

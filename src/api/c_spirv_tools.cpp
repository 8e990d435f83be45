// The C API's assembler, disassembler, validator and optimiser.

#include <iterator>
#include <new>

#include "api/c_handles.h"

namespace {

using sheen::DisassembleOptions;
using sheen::ModuleLimits;
using sheen::OptimizeOptions;
using sheen::ValidateOptions;

// Each table is indexed by the constants of its type.

constexpr bool DisassembleOptions::*disassembly_switches[] = {
    &DisassembleOptions::header,        &DisassembleOptions::indent,  &DisassembleOptions::friendly_names,
    &DisassembleOptions::nested_indent, &DisassembleOptions::offsets, &DisassembleOptions::comments,
    &DisassembleOptions::color,
};

constexpr bool ValidateOptions::*validation_switches[] = {
    &ValidateOptions::relax_logical_pointer,
    &ValidateOptions::relax_block_layout,
    &ValidateOptions::uniform_buffer_standard_layout,
    &ValidateOptions::scalar_block_layout,
    &ValidateOptions::workgroup_scalar_block_layout,
    &ValidateOptions::skip_block_layout,
    &ValidateOptions::relax_struct_store,
    &ValidateOptions::allow_local_size_id,
    &ValidateOptions::allow_offset_texture_operand,
    &ValidateOptions::allow_vulkan_32_bit_bitwise,
    &ValidateOptions::before_hlsl_legalization,
};

constexpr uint32_t ModuleLimits::*module_limits[] = {
    &ModuleLimits::struct_members,     &ModuleLimits::struct_depth,         &ModuleLimits::local_variables,
    &ModuleLimits::global_variables,   &ModuleLimits::switch_branches,      &ModuleLimits::function_arguments,
    &ModuleLimits::control_flow_depth, &ModuleLimits::access_chain_indexes, &ModuleLimits::id_bound,
};

constexpr bool OptimizeOptions::*optimization_switches[] = {
    &OptimizeOptions::skip_validation,
    &OptimizeOptions::strip_nonsemantic,
};

static_assert(std::size(optimization_switches) == SHEEN_OPTIMIZE_STRIP_NONSEMANTIC + 1);
static_assert(std::size(disassembly_switches) == SHEEN_DISASSEMBLE_COLOR + 1);
static_assert(std::size(validation_switches) == SHEEN_VALIDATE_BEFORE_HLSL_LEGALIZATION + 1);
static_assert(std::size(module_limits) == SHEEN_MODULE_LIMIT_ID_BOUND + 1);

template <typename Owner, typename Value, size_t Count>
sheen_status set_member(Owner* owner, Value Owner::*const (&members)[Count], int32_t index, Value value) {
    if (owner == nullptr || index < 0 || static_cast<size_t>(index) >= Count) {
        return SHEEN_INVALID_OPTIONS;
    }
    owner->*members[index] = value;
    return SHEEN_SUCCESS;
}

/// The options of one tool, with the handle's options for diagnostics.
template <typename Options>
Options options_for(const sheen_options* handle, Options sheen_options::*tool) {
    if (handle == nullptr) {
        return {};
    }
    Options options = handle->*tool;
    options.diagnostics = handle->options.diagnostics;
    return options;
}

OptimizeOptions optimization_for(const sheen_options& handle) {
    OptimizeOptions options = options_for(&handle, &sheen_options::optimize);
    options.validation = handle.validate;
    options.default_values = handle.values;
    options.freeze_constants = handle.freeze_all;
    options.optimization = handle.options.optimization;
    options.preserve_bindings = handle.options.preserve_bindings;
    options.fast_math = handle.options.fast_math;
    options.strip_debug = handle.options.strip;
    return options;
}

}  // namespace

sheen_status sheen_options_set_module_environment(sheen_options* options, const char* name) {
    if (options == nullptr || name == nullptr) {
        return SHEEN_INVALID_OPTIONS;
    }
    try {
        std::string copy = name;
        options->assemble.target_environment = copy;
        options->validate.target_environment = std::move(copy);
        return SHEEN_SUCCESS;
    } catch (const std::bad_alloc&) {
        return SHEEN_OUT_OF_MEMORY;
    }
}

sheen_status sheen_options_set_preserve_numeric_ids(sheen_options* options, int enabled) {
    if (options == nullptr) {
        return SHEEN_INVALID_OPTIONS;
    }
    options->assemble.preserve_numeric_ids = enabled != 0;
    return SHEEN_SUCCESS;
}

sheen_status sheen_options_set_disassemble_switch(sheen_options* options, sheen_disassemble_switch which, int enabled) {
    return set_member(options == nullptr ? nullptr : &options->disassemble, disassembly_switches, which, enabled != 0);
}

sheen_status sheen_options_set_validate_switch(sheen_options* options, sheen_validate_switch which, int enabled) {
    return set_member(options == nullptr ? nullptr : &options->validate, validation_switches, which, enabled != 0);
}

sheen_status sheen_options_set_module_limit(sheen_options* options, sheen_module_limit which, uint32_t value) {
    return set_member(options == nullptr ? nullptr : &options->validate.limits, module_limits, which, value);
}

sheen_result* sheen_assemble(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                             const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, text, size, [&] {
        return compiler->tools.assemble({name, {text, size}}, options_for(options, &sheen_options::assemble));
    });
}

sheen_result* sheen_disassemble(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                                const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        return compiler->tools.disassemble({name, {words, word_count}},
                                           options_for(options, &sheen_options::disassemble));
    });
}

sheen_result* sheen_validate(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                             const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        return compiler->tools.validate({name, {words, word_count}}, options_for(options, &sheen_options::validate));
    });
}

sheen_status sheen_options_set_optimize_switch(sheen_options* options, sheen_optimize_switch which, int enabled) {
    return set_member(options == nullptr ? nullptr : &options->optimize, optimization_switches, which, enabled != 0);
}

sheen_result* sheen_optimize(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                             const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        return compiler->tools.optimize({name, {words, word_count}},
                                        options == nullptr ? OptimizeOptions() : optimization_for(*options));
    });
}

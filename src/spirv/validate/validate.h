#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "spirv/binary/environment.h"

namespace sheen::spirv {

/// The defaults are the universal limits of SPIR-V 1.6, section 2.17.
struct ValidationLimits {
    uint32_t struct_members = 16383;
    uint32_t struct_depth = 255;
    uint32_t local_variables = 524287;
    uint32_t global_variables = 65535;
    uint32_t switch_branches = 16383;
    uint32_t function_arguments = 255;
    uint32_t control_flow_depth = 1023;
    uint32_t access_chain_indexes = 255;
    uint32_t id_bound = 4194303;
};

/// Each flag is that of `spirv-val` with the same name, as the user gave it: what an environment or another flag
/// implies is for the rule to work out.
struct ValidationRules {
    Environment environment;
    ValidationLimits limits;
    bool relax_logical_pointer = false;
    bool relax_block_layout = false;
    bool uniform_buffer_standard_layout = false;
    bool scalar_block_layout = false;
    bool workgroup_scalar_block_layout = false;
    bool skip_block_layout = false;
    bool relax_struct_store = false;
    bool allow_local_size_id = false;
    bool allow_offset_texture_operand = false;
    bool allow_vulkan_32_bit_bitwise = false;
    bool before_hlsl_legalization = false;
};

/// Reports what is wrong with a module, which may be any words at all. Returns whether it is valid.
bool validate_module(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> words,
                     const ValidationRules& rules);

struct IndexedModule;

bool validate_module(Arena& arena, diag::Diagnostics& diagnostics, IndexedModule& module, const ValidationRules& rules);

}  // namespace sheen::spirv

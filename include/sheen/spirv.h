#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/export.h"
#include "sheen/result.h"
#include "sheen/specialization.h"

namespace sheen {

/// A SPIR-V module in memory, in either byte order. The views need to last only for the call that takes them.
struct Binary {
    std::string_view name;  ///< Shown in diagnostics.
    std::span<const uint32_t> words;
};

// The options below have the defaults of spirv-as, spirv-dis and spirv-val. Later releases add members at the end.
//
// A target environment is named as `--target-env` names it: "spv1.3", "vulkan1.2", "opengl4.5", "opencl2.2".

struct AssembleOptions {
    /// Gives the module its version. If it is empty, a leading `; Version: 1.3` comment does, or else it is 1.6.
    std::string target_environment;
    bool preserve_numeric_ids = false;  ///< Whether `%12` is the id 12.
    DiagnosticOptions diagnostics;
};

struct DisassembleOptions {
    bool header = true;
    bool indent = true;
    bool friendly_names = true;  ///< `%v4float`, and not `%7`.
    bool nested_indent = false;  ///< Indents blocks by their depth in structured control flow.
    bool offsets = false;        ///< Ends each instruction with its offset in bytes.
    bool comments = false;       ///< Titles the sections, and repeats decorations beside their targets.
    bool color = false;          ///< Whether `Result::text` has ANSI colour codes.
    DiagnosticOptions diagnostics;
};

/// The defaults are the universal limits of SPIR-V 1.6, section 2.17.
struct ModuleLimits {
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

/// Each switch is the flag of `sheen val` with the same name.
struct ValidateOptions {
    std::string target_environment;  ///< Empty stands for "spv1.6".
    ModuleLimits limits;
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
    DiagnosticOptions diagnostics;
};

/// Validation comes first, then the constants, the stripping and the optimiser.
struct OptimizeOptions {
    ValidateOptions validation;    ///< What the input must pass. Its `diagnostics` give way to those below.
    bool skip_validation = false;  ///< An invalid module is then handed back unchanged, with a warning.
    std::vector<SpecializationValue> default_values;  ///< New defaults. One may name no constant of the module.
    bool freeze_constants = false;                    ///< Makes every specialization constant a plain one.
    Optimization optimization = Optimization::Speed;
    bool preserve_bindings = false;  ///< As in `CompileOptions`.
    bool fast_math = false;          ///< As in `CompileOptions`.
    bool strip_debug = false;        ///< Removes names, sources and lines.
    bool strip_nonsemantic = false;  ///< Removes non-semantic instructions, and HLSL's semantics and user types.
    DiagnosticOptions diagnostics;
};

/// Assembles, disassembles, validates and optimises SPIR-V, and keeps its memory from one call to the next. It does one
/// job at a time, so give each thread its own. No call throws, prints or aborts, whatever its input holds.
///
///     sheen::SpirvTools tools;
///     const sheen::Result result = tools.validate({"blur.spv", words}, {.target_environment = "vulkan1.3"});
class SHEEN_API SpirvTools {
public:
    /// Fills `Result::spirv`. The module is not validated.
    Result assemble(const Source& source, const AssembleOptions& options = {}) noexcept;

    /// Fills `Result::text`. The module must be well formed, but need not be valid.
    Result disassemble(const Binary& module, const DisassembleOptions& options = {}) noexcept;

    /// Succeeds if the module is valid.
    Result validate(const Binary& module, const ValidateOptions& options = {}) noexcept;

    /// Fills `Result::spirv`, in the module's version of SPIR-V. A module with a feature that sheen cannot optimise
    /// stays as it is, with a warning that names the feature.
    Result optimize(const Binary& module, const OptimizeOptions& options = {}) noexcept;

private:
    Compiler memory_;
};

}  // namespace sheen

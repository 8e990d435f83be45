#pragma once

#include <cstdint>
#include <optional>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/grammar.h"
#include "spirv/validate/validator.h"

// What the files that check extended instructions share.

namespace sheen::spirv::validate {

// The words of an `OpExtInst`.
constexpr size_t extended_set_word = 3;
constexpr size_t extended_opcode_word = 4;
constexpr size_t extended_operands_word = 5;

/// The debug sets that have rules here. The retired DebugInfo has none.
inline bool is_checked_debug_set(std::optional<ExtendedSet> set) {
    return set == ExtendedSet::OpenClDebugInfo || set == ExtendedSet::ShaderDebugInfo100 ||
           set == ExtendedSet::ShaderDebugInfo;
}

bool imports(const ModuleView& module, ExtendedSet set);

/// The number that ends the name of an imported set, after its last dot.
std::optional<uint32_t> imported_version(const Instruction& import);

/// An `OpConstant` whose type is a 32-bit unsigned integer.
bool is_uint32_constant(const Validator& validator, const Instruction& value);

/// What the grammar calls the operand at `word`. The last one's name stands for all that follow it.
std::string_view extended_operand_name(const InstructionInfo& info, size_t word);

bool check_glsl_instruction(Validator& validator, const Instruction& instruction);
bool check_opencl_instruction(Validator& validator, const Instruction& instruction);

}  // namespace sheen::spirv::validate

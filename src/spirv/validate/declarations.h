#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/queries.h"

// What the rules for capabilities, types, constants and tensors share.

namespace sheen::spirv::validate {

/// Specialization constants count.
inline bool is_constant_of(const Validator& validator, ResultId id, Number number) {
    return is_constant_declaration(validator.definition(id).op) && validator.type_of(id).is_scalar(number);
}

/// Fails unless a word of the instruction is a constant integer. `role` names that operand.
inline bool require_integer_constant(Validator& validator, const Instruction& instruction, size_t word,
                                     std::string_view role) {
    const ResultId id = instruction.word(word);
    return is_constant_of(validator, id, Number::Integer) ||
           validator.fail(instruction, "{} must be a constant integer, and {} is not", role, validator.name(id));
}

/// That the client API takes an `OpCapability` or an `OpMemoryModel`.
bool check_environment(Validator& validator, const Instruction& instruction);

/// That values of storage-only types and of encoded floats meet only the instructions that take them.
void check_narrow_types(Validator& validator);

/// For `OpTypeTensorARM`, `OpTypeTensorLayoutNV` and `OpTypeTensorViewNV`.
bool check_tensor_type(Validator& validator, const Instruction& instruction);

/// For a composite constant whose type is an `OpTypeTensorARM`.
bool check_tensor_constant(Validator& validator, const Instruction& instruction);

/// The scalar types that a shader may load, store and convert, but not compute with.
EnumSet<Holds> storage_only_scalars(const Validator& validator);

}  // namespace sheen::spirv::validate

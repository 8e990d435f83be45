// Products and sums of cooperative vectors with matrices in memory: SPV_NV_cooperative_vector.

#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern vector = declared_by(TypeVectorIdEXT);
constexpr Pattern memory =
    any_type.pointer_in({StorageClass::Workgroup, StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer})
        .or_untyped();
constexpr Pattern offset = integer.bits(32, 64);
constexpr Pattern setting = integer32.constant();
constexpr Pattern stride = integer32;

// clang-format off
constexpr Signature rows[] = {
    {{CooperativeVectorMatrixMulNV},
     vector, {vector, setting, memory, offset, setting, setting, setting, setting, boolean, stride}},
    {{CooperativeVectorMatrixMulAddNV},
     vector,
     {vector, setting, memory, offset, setting, memory, offset, setting, setting, setting, setting, boolean, stride}},
    {{CooperativeVectorOuterProductAccumulateNV},
     unchecked, {memory, offset, vector, vector.same(Same::Component, 3), setting, setting, stride}},
    {{CooperativeVectorReduceSumAccumulateNV}, unchecked, {memory, offset, vector}},
};
// clang-format on

bool check_memory_holds_numbers(Validator& validator, const Instruction& instruction, size_t position) {
    const TypeFacts& target = validator.type(type_at(validator, instruction, position).element);
    return target.id == 0 || (target.is_array() && matches(validator, validator.type(target.element), numbers)) ||
           validator.fail(instruction, "{} of {} must point to an array of numbers or of vectors, but points to {}",
                          position_name(validator, instruction, position), spell(instruction.op),
                          validator.describe(target.id));
}

bool check_length(Validator& validator, const Instruction& instruction, size_t position, size_t length_position) {
    const uint32_t length = component_count(validator, type_at(validator, instruction, position));
    const uint64_t wanted = validator.constant_value(id_at(instruction, length_position)).value_or(length);
    return length == 0 || length == wanted ||
           validator.fail(instruction, "{} of {} has {} components, but {} is {}",
                          position_name(validator, instruction, position), spell(instruction.op), length,
                          position_name(validator, instruction, length_position), wanted);
}

bool may_pack_input(const Validator& validator, const Instruction& instruction) {
    const std::optional<uint64_t> interpretation = validator.constant_value(id_at(instruction, 2));
    return !interpretation || interpretation == static_cast<uint64_t>(ComponentType::SignedInt8PackedNV) ||
           interpretation == static_cast<uint64_t>(ComponentType::UnsignedInt8PackedNV);
}

bool check_product(Validator& validator, const Instruction& instruction) {
    const bool has_bias = instruction.op == CooperativeVectorMatrixMulAddNV;
    const size_t rows_position = has_bias ? 9 : 6;
    const bool gives_floats = validator.type(instruction.type).number == Number::Float;
    return check_position(validator, instruction, the_result,
                          gives_floats ? floats.vector().bits(16, 32) : integers.vector().bits(32)) &&
           check_memory_holds_numbers(validator, instruction, 3) &&
           (!has_bias || check_memory_holds_numbers(validator, instruction, 6)) &&
           check_length(validator, instruction, the_result, rows_position) &&
           (may_pack_input(validator, instruction) || check_length(validator, instruction, 1, rows_position + 1));
}

}  // namespace

bool is_cooperative_vector_operation(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_cooperative_vector_operation(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    return instruction.result != 0 ? check_product(validator, instruction)
                                   : check_memory_holds_numbers(validator, instruction, 1);
}

}  // namespace sheen::spirv::validate

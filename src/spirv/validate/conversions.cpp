// Conversion instructions (SPIR-V 1.6, section 3.3.11).

#include "spirv/validate/narrow_storage.h"
#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern any_floats = floats.or_cooperative_matrix();
constexpr Pattern any_integers = integers.or_cooperative_matrix();
constexpr Pattern any_unsigned = unsigned_integers.or_cooperative_matrix();
constexpr Pattern generic_pointer = any_pointer.pointer_in({StorageClass::Generic}).or_untyped();
constexpr Pattern specific_pointer =
    any_pointer.pointer_in({StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Function})
        .or_untyped();

constexpr Signature rows[] = {
    {{ConvertFToU}, any_unsigned, {any_floats}},
    {{ConvertFToS}, any_integers, {any_floats}},
    {{ConvertSToF, ConvertUToF}, any_floats, {any_integers}},
    {{UConvert}, any_unsigned, {any_integers}},
    {{SConvert}, any_integers, {any_integers}},
    {{FConvert}, any_floats, {any_floats}},
    {{QuantizeToF16}, floats.bits(32), {result_type}},
    {{SatConvertSToU, SatConvertUToS}, integers, {integers.same(Same::Count, the_result)}},
    {{ConvertPtrToU}, unsigned_integers, {any_type}},
    {{ConvertUToPtr}, any_type, {integers}},
    {{PtrCastToGeneric}, generic_pointer, {specific_pointer.same(Same::Type, the_result)}},
    {{GenericCastToPtr, GenericCastToPtrExplicit}, specific_pointer, {generic_pointer.same(Same::Type, the_result)}},
    {{Bitcast}, any_type, {any_type}},
    {{ConvertUToAccelerationStructureKHR}, declared_by(TypeAccelerationStructureKHR), {unsigned_integers}},
};

bool check_same_count(Validator& validator, const Instruction& instruction) {
    return check_position(validator, instruction, 1, any_type.same(Same::Count, the_result));
}

/// SPV_NV_cooperative_matrix2 lets a numeric conversion make a factor of an accumulator.
bool changes_only_use(const Validator& validator, const TypeFacts& from, const TypeFacts& to) {
    return validator.has(spirv::Capability::CooperativeMatrixConversionsNV) && from.op == TypeCooperativeMatrixKHR &&
           has_use(validator, from, CooperativeMatrixUse::MatrixAccumulatorKHR) &&
           cooperative_difference(validator, from, to) == "use";
}

bool check_numeric_conversion(Validator& validator, const Instruction& instruction) {
    const TypeFacts& from = type_at(validator, instruction, 1);
    const TypeFacts& to = validator.type(instruction.type);
    if (!changes_only_use(validator, from, to) && !check_same_count(validator, instruction)) {
        return false;
    }
    if (from.number != to.number) {
        return true;
    }
    const bool changes = instruction.op == FConvert ? from.scalar != to.scalar : from.width != to.width;
    return changes || validator.fail(instruction, "{} must change the width of its operand, but both have {} bits",
                                     spell(instruction.op), from.width);
}

bool check_address_conversion(Validator& validator, const Instruction& instruction) {
    const size_t pointer_position = instruction.op == ConvertPtrToU ? 1 : the_result;
    const size_t integer_position = 1 - pointer_position;
    const TypeFacts& pointers = type_at(validator, instruction, pointer_position);
    // SPV_INTEL_masked_gather_scatter has vectors of pointers.
    if (pointers.is_vector() && validator.type(pointers.element).is_pointer()) {
        return check_same_count(validator, instruction);
    }
    if (!check_position(validator, instruction, pointer_position, any_pointer) ||
        !check_position(validator, instruction, integer_position, integer)) {
        return false;
    }
    if (validator.addressing_model() == AddressingModel::Logical) {
        return validator.fail(instruction, "{} cannot be used with the Logical addressing model",
                              spell(instruction.op));
    }
    if (validator.addressing_model() != AddressingModel::PhysicalStorageBuffer64) {
        return true;
    }
    constexpr Pattern physical_pointer = any_type.pointer_in({StorageClass::PhysicalStorageBuffer}).or_untyped();
    return check_position(validator, instruction, pointer_position, physical_pointer) &&
           (!validator.is_vulkan() || check_position(validator, instruction, integer_position, integer.bits(64),
                                                     Vuid{"StandaloneSpirv-PhysicalStorageBuffer64-04710"}));
}

bool check_pointer_bitcast(Validator& validator, const Instruction& instruction, const TypeFacts& other) {
    const bool allows_vectors =
        validator.version() >= 0x10500 || validator.has(SpirvExtension::KHR_physical_storage_buffer);
    if (other.is_pointer() || other.is_scalar(Number::Integer) ||
        (allows_vectors && matches(validator, other, integers.vector().bits(32)))) {
        return true;
    }
    return validator.fail(instruction,
                          "OpBitcast can pair a pointer only with a pointer, an integer or, from SPIR-V 1.5, a vector "
                          "of 32-bit integers, but not with {}",
                          validator.describe(other.id));
}

bool check_bitcast(Validator& validator, const Instruction& instruction) {
    const TypeFacts& from = type_at(validator, instruction, 1);
    const TypeFacts& to = validator.type(instruction.type);
    if (from.is_pointer() || to.is_pointer()) {
        return check_pointer_bitcast(validator, instruction, from.is_pointer() ? to : from);
    }
    constexpr Pattern any_numbers = numbers.or_cooperative_matrix();
    if (!check_position(validator, instruction, the_result, any_numbers) ||
        !check_position(validator, instruction, 1, any_numbers)) {
        return false;
    }
    if (from.is_cooperative_matrix() || to.is_cooperative_matrix()) {
        return check_position(validator, instruction, 1,
                              any_numbers.same(Same::Count, the_result).same(Same::Width, the_result));
    }
    const uint64_t from_bits = uint64_t{from.width} * component_count(validator, from);
    const uint64_t to_bits = uint64_t{to.width} * component_count(validator, to);
    return from_bits == to_bits || from_bits == 0 || to_bits == 0 ||
           validator.fail(instruction, "OpBitcast must keep the number of bits, but turns {} into {}",
                          validator.describe(from.id), validator.describe(to.id));
}

bool check_explicit_storage(Validator& validator, const Instruction& instruction) {
    const auto named = instruction.word_as<StorageClass>(4);
    const StorageClass given = validator.type(instruction.type).storage;
    return named == given || validator.fail(instruction, "{} casts to {} storage, but its result points into {}",
                                            spell(instruction.op), spell(named), spell(given));
}

bool check_acceleration_structure_address(Validator& validator, const Instruction& instruction) {
    const bool is_scalar = type_at(validator, instruction, 1).is_scalar();
    return check_position(validator, instruction, 1,
                          is_scalar ? unsigned_integer.bits(64) : unsigned_integers.vector(2).bits(32));
}

bool check_result_has_arithmetic(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (instruction.op == UConvert || instruction.op == SConvert || instruction.op == FConvert || result.width >= 32 ||
        !holds_storage_only_numbers(validator, result)) {
        return true;
    }
    return validator.fail(instruction,
                          "{} cannot give {}: without the capability for arithmetic on it, only a change of width can",
                          spell(instruction.op), validator.describe(result.id));
}

}  // namespace

bool concerns_conversions(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_conversions(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op)) ||
        !check_result_has_arithmetic(validator, instruction)) {
        return false;
    }
    switch (instruction.op) {
        case ConvertFToU:
        case ConvertFToS:
        case ConvertSToF:
        case ConvertUToF:
        case UConvert:
        case SConvert:
        case FConvert:
            return check_numeric_conversion(validator, instruction);
        case ConvertPtrToU:
        case ConvertUToPtr:
            return check_address_conversion(validator, instruction);
        case Bitcast:
            return check_bitcast(validator, instruction);
        case GenericCastToPtrExplicit:
            return check_explicit_storage(validator, instruction);
        case ConvertUToAccelerationStructureKHR:
            return check_acceleration_structure_address(validator, instruction);
        default:
            return true;
    }
}

}  // namespace sheen::spirv::validate

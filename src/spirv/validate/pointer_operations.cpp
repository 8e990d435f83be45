// Instructions that compare, measure or derive pointers, other than ordinary access chains.

#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

bool check_compared_storage(Validator& validator, const Instruction& instruction, StorageClass storage) {
    if (storage == StorageClass::PhysicalStorageBuffer) {
        return validator.fail(instruction, "pointers into PhysicalStorageBuffer storage must be compared as integers");
    }
    return !has_logical_addressing(validator) || allows_variable_pointers(validator, storage) ||
           validator.fail(instruction,
                          "logical pointers into {} storage cannot be compared; VariablePointersStorageBuffer allows "
                          "StorageBuffer, and VariablePointers also Workgroup",
                          spell(storage));
}

bool check_comparison(Validator& validator, const Instruction& instruction) {
    const bool is_difference = instruction.op == Op::PtrDiff;
    if (!validator.type(instruction.type).is_scalar(is_difference ? Number::Integer : Number::Bool)) {
        return validator.fail(instruction, "the result type must be {}, not {}",
                              is_difference ? "an integer" : "a bool", validator.describe(instruction.type));
    }
    if (!require_pointer(validator, instruction, instruction.word(3), "the first operand") ||
        !require_pointer(validator, instruction, instruction.word(4), "the second operand")) {
        return false;
    }
    const TypeFacts& left = validator.type_of(instruction.word(3));
    const TypeFacts& right = validator.type_of(instruction.word(4));
    if (left.storage != right.storage) {
        return validator.fail(instruction, "one operand points into {} storage, and the other into {} storage",
                              spell(left.storage), spell(right.storage));
    }
    const bool are_typed = left.op == Op::TypePointer && right.op == Op::TypePointer;
    if (left.id != right.id && (is_difference || are_typed)) {
        return validator.fail(instruction, "the operands must have the same type, not {} and {}",
                              validator.name(left.id), validator.name(right.id));
    }
    return check_compared_storage(validator, instruction, left.storage);
}

bool check_array_length(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (!result.is_scalar(Number::Integer) || result.is_signed || (result.width != 32 && result.width != 64)) {
        return validator.fail(instruction, "an array's length is an unsigned integer of 32 or 64 bits, not {}",
                              validator.describe(result.id));
    }
    const bool is_untyped = instruction.op == Op::UntypedArrayLengthKHR;
    const size_t pointer_word = is_untyped ? 4 : 3;
    const TypeFacts& pointer = validator.type_of(instruction.word(pointer_word));
    if (pointer.op != (is_untyped ? Op::TypeUntypedPointerKHR : Op::TypePointer)) {
        return validator.fail(instruction, "{} takes {} pointer, not {}", spell(instruction.op),
                              is_untyped ? "an untyped" : "a typed", validator.describe(pointer.id));
    }
    const TypeFacts& structure = validator.type(is_untyped ? instruction.word(3) : pointer.element);
    if (structure.members().empty() || validator.type(structure.members().back()).op != Op::TypeRuntimeArray) {
        return validator.fail(instruction, "{} needs a struct that ends in a run-time array, not {}",
                              spell(instruction.op), validator.describe(structure.id));
    }
    const uint32_t member = instruction.word(pointer_word + 1);
    if (member != structure.count - 1) {
        return validator.fail(instruction, "the run-time array is member {}, not member {}", structure.count - 1,
                              member);
    }
    const bool is_uniform_block =
        pointer.storage == StorageClass::Uniform && validator.annotations.has(structure.id, Decoration::Block);
    return !validator.is_vulkan() || !is_uniform_block ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-OpArrayLength-11805"},
                          "in Vulkan, the length of a run-time array in a uniform block cannot be asked for");
}

bool check_robustness(Validator& validator, const Instruction& chain, StorageClass storage) {
    const auto mask = chain.word_as<RawAccessChainOperands>(7);
    const bool per_component = has_any(mask, RawAccessChainOperands::RobustnessPerComponentNV);
    const bool per_element = has_any(mask, RawAccessChainOperands::RobustnessPerElementNV);
    if (per_component && per_element) {
        return validator.fail(chain, "robustness is either per component or per element, not both");
    }
    if ((per_component || per_element) && storage == StorageClass::PhysicalStorageBuffer) {
        return validator.fail(chain, "PhysicalStorageBuffer storage has no bounds, so it cannot be accessed robustly");
    }
    return !per_element || validator.constant_value(chain.word(4)) != uint64_t{0} ||
           validator.fail(chain, "robustness per element needs a stride that is not zero");
}

/// SPV_NV_raw_access_chains.
bool check_raw_access_chain(Validator& validator, const Instruction& chain) {
    const TypeFacts& result = validator.type(chain.type);
    const bool is_buffer = result.storage == StorageClass::StorageBuffer || result.storage == StorageClass::Uniform ||
                           result.storage == StorageClass::PhysicalStorageBuffer;
    if (result.op != Op::TypePointer || !is_buffer) {
        return validator.fail(chain,
                              "the result type must point into StorageBuffer, PhysicalStorageBuffer or Uniform "
                              "storage, but is {}",
                              validator.describe(result.id));
    }
    const Op pointee = validator.type(result.element).op;
    if (pointee == Op::TypeArray || pointee == Op::TypeMatrix || pointee == Op::TypeStruct) {
        return validator.fail(chain, "a raw access chain cannot point to an {}", spell(pointee));
    }
    const Op stride = validator.definition(chain.word(4)).op;
    if (stride != Op::Constant) {
        return validator.fail(chain, "the stride must be an OpConstant, not an {}", spell(stride));
    }
    return require_integer(validator, chain, chain.word(4), "the stride") &&
           require_integer(validator, chain, chain.word(5), "the index", 32) &&
           require_integer(validator, chain, chain.word(6), "the offset", 32) &&
           check_robustness(validator, chain, result.storage);
}

/// SPV_EXT_descriptor_heap.
bool check_buffer_pointer(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (!result.is_pointer() ||
        (result.storage != StorageClass::Uniform && result.storage != StorageClass::StorageBuffer)) {
        return validator.fail(instruction,
                              "the result type must point into Uniform or StorageBuffer storage, but is {}",
                              validator.describe(result.id));
    }
    return require_pointer(validator, instruction, instruction.word(3), "the buffer");
}

}  // namespace

bool concerns_pointer_operations(Op op) {
    return op == Op::PtrEqual || op == Op::PtrNotEqual || op == Op::PtrDiff || op == Op::ArrayLength ||
           op == Op::UntypedArrayLengthKHR || op == Op::RawAccessChainNV || op == Op::BufferPointerEXT;
}

bool check_pointer_operations(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::ArrayLength:
        case Op::UntypedArrayLengthKHR:
            return check_array_length(validator, instruction);
        case Op::RawAccessChainNV:
            return check_raw_access_chain(validator, instruction);
        case Op::BufferPointerEXT:
            return check_buffer_pointer(validator, instruction);
        default:
            return check_comparison(validator, instruction);
    }
}

}  // namespace sheen::spirv::validate

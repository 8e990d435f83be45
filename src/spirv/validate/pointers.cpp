#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {

ResultId initializer_of(const Instruction& variable) {
    return variable.word(variable.op == Op::Variable ? 4 : 5);
}

bool has_built_in(const Validator& validator, ResultId variable, BuiltIn wanted) {
    const AppliedDecoration* built_in = validator.annotations.find(variable, Decoration::BuiltIn);
    return built_in != nullptr && static_cast<BuiltIn>(built_in->parameter()) == wanted;
}

bool is_block(const Validator& validator, const TypeFacts& type) {
    return type.op == Op::TypeStruct && is_block_type(validator, type.id);
}

bool is_block_array(const Validator& validator, const TypeFacts& type) {
    return type.is_array() && is_block(validator, validator.type(type.element));
}

bool has_logical_addressing(const Validator& validator) {
    return validator.addressing_model() == AddressingModel::Logical ||
           validator.addressing_model() == AddressingModel::PhysicalStorageBuffer64;
}

bool are_pointers_limited(const Validator& validator) {
    return has_logical_addressing(validator) && !validator.rules.relax_logical_pointer &&
           !validator.rules.before_hlsl_legalization;
}

bool makes_variable_pointer(Op op) {
    return op == Op::Select || op == Op::Phi || op == Op::FunctionCall || op == Op::PtrAccessChain ||
           op == Op::UntypedPtrAccessChainKHR || op == Op::Load || op == Op::ConstantNull;
}

bool allows_variable_pointers(const Validator& validator, StorageClass storage) {
    return (storage == StorageClass::StorageBuffer && validator.has(Capability::VariablePointersStorageBuffer)) ||
           (storage == StorageClass::Workgroup && validator.has(Capability::VariablePointers));
}

bool require_pointer(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role) {
    const TypeFacts& type = validator.type_of(id);
    return type.is_pointer() ||
           validator.fail(instruction, "{} must be a pointer, not {}", role, validator.describe(type.id));
}

bool require_integer(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role,
                     uint32_t width) {
    const TypeFacts& type = validator.type_of(id);
    if (!type.is_scalar(Number::Integer)) {
        return validator.fail(instruction, "{} must be an integer, not {}", role, validator.describe(type.id));
    }
    return width == 0 || type.width == width ||
           validator.fail(instruction, "{} must have {} bits, not {}", role, width, type.width);
}

PointerRoots::PointerRoots(Validator& validator)
    : module_(validator.module), roots_(validator.arena.make_array<const Instruction*>(module_.instructions().size())) {
    for (const Instruction& instruction : module_.instructions()) {
        const bool is_plain = instruction.op == Op::CopyObject || instruction.op == Op::RawAccessChainNV;
        const size_t base_word = is_plain ? 3 : chain_shape(instruction.op).base_word;
        if (base_word != 0) {
            roots_[instruction.index] = &(*this)[instruction.word(base_word)];
        }
    }
}

}  // namespace sheen::spirv::validate

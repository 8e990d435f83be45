#pragma once

#include "spirv/validate/queries.h"

// What the rules about memory ask of pointers and variables.

namespace sheen::spirv::validate {

/// Where the operands of an access chain lie.
struct ChainShape {
    uint8_t base_word = 0;  ///< Zero if the instruction is no access chain.
    bool has_element = false;

    /// An untyped chain names the type to walk in the word before its base.
    bool is_untyped() const {
        return base_word == 4;
    }

    size_t first_index_word() const {
        return base_word + (has_element ? 2U : 1U);
    }
};

constexpr ChainShape chain_shape(Op op) {
    switch (op) {
        case Op::AccessChain:
        case Op::InBoundsAccessChain:
            return {3, false};
        case Op::PtrAccessChain:
        case Op::InBoundsPtrAccessChain:
            return {3, true};
        case Op::UntypedAccessChainKHR:
        case Op::UntypedInBoundsAccessChainKHR:
            return {4, false};
        case Op::UntypedPtrAccessChainKHR:
        case Op::UntypedInBoundsPtrAccessChainKHR:
            return {4, true};
        default:
            return {};
    }
}

/// Zero if there is none.
ResultId initializer_of(const Instruction& variable);

bool has_built_in(const Validator& validator, ResultId variable, BuiltIn wanted);

/// A struct decorated Block or BufferBlock.
bool is_block(const Validator& validator, const TypeFacts& type);

bool is_block_array(const Validator& validator, const TypeFacts& type);

/// Whether pointers, but for those into PhysicalStorageBuffer, are abstract.
bool has_logical_addressing(const Validator& validator);

/// Whether the limits on logical pointers hold, and no flag lifts them.
bool are_pointers_limited(const Validator& validator);

/// Whether a logical pointer that this instruction gives is a variable pointer, whatever its operands are.
bool makes_variable_pointer(Op op);

/// Whether a declared capability lets pointers into this storage class be chosen at run time.
bool allows_variable_pointers(const Validator& validator, StorageClass storage);

/// Fails unless the value `id` is a pointer, typed or not. `role` names the operand.
bool require_pointer(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role);

/// Fails unless the value `id` is a scalar integer, of `width` bits if that is not zero.
bool require_integer(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role,
                     uint32_t width = 0);

/// For each pointer, the instruction that it comes from through access chains and copies.
class PointerRoots {
public:
    explicit PointerRoots(Validator& validator);

    const Instruction& operator[](ResultId pointer) const {
        const Instruction& definition = module_.definition(pointer);
        return definition && roots_[definition.index] != nullptr ? *roots_[definition.index] : definition;
    }

private:
    const ModuleView& module_;
    std::span<const Instruction*> roots_;
};

}  // namespace sheen::spirv::validate

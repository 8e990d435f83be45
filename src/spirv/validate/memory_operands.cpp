// SPIR-V 1.6, "Memory Operands".

#include "spirv/validate/memory_operands.h"

#include <bit>

#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

using enum MemoryAccess;

bool is_physical(const TypeFacts* pointer) {
    return pointer != nullptr && pointer->storage == StorageClass::PhysicalStorageBuffer;
}

uint32_t largest_scalar_bytes(const TypeFacts& type) {
    if (type.holds.has_any({Holds::Integer64, Holds::Float64, Holds::Pointer})) {
        return 8;
    }
    if (type.holds.has_any({Holds::Integer32, Holds::Float32})) {
        return 4;
    }
    return type.holds.has_any({Holds::Integer16, Holds::Float16, Holds::BFloat16}) ? 2 : 1;
}

bool check_alignment(Validator& validator, const Instruction& instruction, size_t at, const MemoryUse& use) {
    const bool is_needed = is_physical(use.read) || is_physical(use.written);
    if (!has_any(instruction.word_as<MemoryAccess>(at), Aligned)) {
        return !is_needed || validator.fail(instruction, Vuid{"StandaloneSpirv-PhysicalStorageBuffer64-04708"},
                                            "an access to PhysicalStorageBuffer storage needs the operand Aligned");
    }
    const uint32_t alignment = instruction.word(at + 1);
    if (!std::has_single_bit(alignment)) {
        return validator.fail(instruction, "an alignment must be a power of two, not {}", alignment);
    }
    const uint32_t least = is_needed && use.data != nullptr ? largest_scalar_bytes(*use.data) : 1;
    return alignment >= least ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-PhysicalStorageBuffer64-06314"},
                          "the alignment is {}, but the data has a scalar of {} bytes", alignment, least);
}

bool check_shared(Validator& validator, const Instruction& instruction, const TypeFacts* pointer) {
    if (pointer == nullptr) {
        return true;
    }
    switch (pointer->storage) {
        case StorageClass::Uniform:
        case StorageClass::Workgroup:
        case StorageClass::CrossWorkgroup:
        case StorageClass::Generic:
        case StorageClass::Image:
        case StorageClass::StorageBuffer:
        case StorageClass::PhysicalStorageBuffer:
            return true;
        default:
            return validator.fail(instruction, "NonPrivatePointer is for memory that invocations share, not {} storage",
                                  spell(pointer->storage));
    }
}

bool check_coherence(Validator& validator, const Instruction& instruction, size_t at, const MemoryUse& use) {
    const auto mask = instruction.word_as<MemoryAccess>(at);
    if (has_any(mask, MakePointerAvailable) && use.written == nullptr) {
        return validator.fail(instruction, "MakePointerAvailable is for a write, but these operands govern a read");
    }
    if (has_any(mask, MakePointerVisible) && use.read == nullptr) {
        return validator.fail(instruction, "MakePointerVisible is for a read, but these operands govern a write");
    }
    if (!has_any(mask, NonPrivatePointer)) {
        return validator.fail(instruction, "MakePointerAvailable and MakePointerVisible need NonPrivatePointer too");
    }
    size_t scope_word = at + (has_any(mask, Aligned) ? 2 : 1);
    for (const MemoryAccess scoped : {MakePointerAvailable, MakePointerVisible}) {
        if (!has_any(mask, scoped)) {
            continue;
        }
        if (!check_memory_scope(validator, instruction, instruction.word(scope_word))) {
            return false;
        }
        ++scope_word;
    }
    return check_shared(validator, instruction, use.written) && check_shared(validator, instruction, use.read);
}

}  // namespace

bool check_memory_operands(Validator& validator, const Instruction& instruction, size_t at, const MemoryUse& use) {
    constexpr MemoryAccess coherence = MakePointerAvailable | MakePointerVisible | NonPrivatePointer;
    return check_alignment(validator, instruction, at, use) &&
           (!has_any(instruction.word_as<MemoryAccess>(at), coherence) ||
            check_coherence(validator, instruction, at, use));
}

size_t word_after_memory_operands(const Instruction& instruction, size_t at) {
    constexpr MemoryAccess with_parameter =
        Aligned | MakePointerAvailable | MakePointerVisible | AliasScopeINTELMask | NoAliasINTELMask;
    const auto present = static_cast<uint32_t>(instruction.word_as<MemoryAccess>(at) & with_parameter);
    return at + 1 + static_cast<size_t>(std::popcount(present));
}

}  // namespace sheen::spirv::validate

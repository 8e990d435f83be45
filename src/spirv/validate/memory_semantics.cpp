// Memory Semantics operands: SPIR-V 1.6, "Memory Semantics <id>", and Vulkan's limits on them.

#include <bit>

#include "spirv/grammar/grammar.h"
#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

using enum MemorySemantics;

constexpr MemorySemantics acquiring = Acquire | AcquireRelease;
constexpr MemorySemantics releasing = Release | AcquireRelease;
constexpr MemorySemantics any_order = acquiring | releasing | SequentiallyConsistent;
constexpr MemorySemantics vulkan_storage = UniformMemory | WorkgroupMemory | ImageMemory | OutputMemory;

std::optional<MemorySemantics> known_semantics(const Validator& validator, ResultId id) {
    const std::optional<uint64_t> value = validator.constant_value(id);
    return value ? std::optional(static_cast<MemorySemantics>(*value)) : std::nullopt;
}

/// Vulkan's rules for ordering hold wherever its memory model is declared.
bool follows_vulkan(const Validator& validator) {
    return validator.is_vulkan() || validator.has(Capability::VulkanMemoryModel);
}

std::string_view spell_lowest(MemorySemantics bits) {
    const auto value = static_cast<uint32_t>(bits);
    return spell(OperandKind::MemorySemantics, value & (0U - value));
}

bool check_capabilities(Validator& validator, const Instruction& instruction, MemorySemantics bits) {
    if (has_any(bits, UniformMemory) && !validator.has(Capability::Shader)) {
        return validator.fail(instruction, "the memory semantics UniformMemory need the capability Shader");
    }
    const MemorySemantics gated = bits & (OutputMemory | MakeAvailable | MakeVisible | Volatile);
    return gated == None || validator.has(Capability::VulkanMemoryModel) ||
           validator.fail(instruction, "the memory semantics {} need the capability VulkanMemoryModel",
                          spell_lowest(gated));
}

bool check_order(Validator& validator, const Instruction& instruction, MemorySemantics order) {
    if (std::popcount(static_cast<uint32_t>(order)) > 1) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10865"},
                              "memory semantics can have only one of Acquire, Release, AcquireRelease and "
                              "SequentiallyConsistent");
    }
    if (order == SequentiallyConsistent && follows_vulkan(validator)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10866"},
                              "neither Vulkan nor its memory model has the memory order SequentiallyConsistent");
    }
    if ((instruction.op == Op::AtomicStore || instruction.op == Op::AtomicFlagClear) && has_any(order, acquiring)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10867"},
                              "{} only writes, so it cannot have the memory order {}", spell(instruction.op),
                              spell_lowest(order));
    }
    if (instruction.op == Op::AtomicLoad && has_any(order, releasing)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10868"},
                              "OpAtomicLoad only reads, so it cannot have the memory order {}", spell_lowest(order));
    }
    return true;
}

bool check_vulkan_order(Validator& validator, const Instruction& instruction, MemorySemantics bits,
                        ResultId memory_scope) {
    const bool is_ordered = has_any(bits, any_order);
    if (!is_ordered && instruction.op == Op::MemoryBarrier) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10869"},
                              "in Vulkan, a memory barrier needs the order Acquire, Release or AcquireRelease");
    }
    if (is_ordered && validator.constant_value(memory_scope) == static_cast<uint64_t>(Scope::Invocation)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-None-04641"},
                              "in Vulkan, the memory scope Invocation allows only the order Relaxed, not {}",
                              spell_lowest(bits & any_order));
    }
    if (is_ordered && !has_any(bits, vulkan_storage)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10870"},
                              "in Vulkan, the memory order {} needs memory to order: UniformMemory, WorkgroupMemory, "
                              "ImageMemory or OutputMemory",
                              spell_lowest(bits & any_order));
    }
    if (!is_ordered && has_any(bits, vulkan_storage)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10871"},
                              "in Vulkan, semantics that name {} need the order Acquire, Release or AcquireRelease",
                              spell_lowest(bits & vulkan_storage));
    }
    return true;
}

bool check_flags(Validator& validator, const Instruction& instruction, MemorySemantics bits) {
    if (has_any(bits, MakeAvailable) && !has_any(bits, releasing)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10872"},
                              "MakeAvailable needs the memory order Release or AcquireRelease");
    }
    if (has_any(bits, MakeVisible) && !has_any(bits, acquiring)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-10873"},
                              "MakeVisible needs the memory order Acquire or AcquireRelease");
    }
    if (has_any(bits, Volatile) && instruction_info(instruction.op).instruction_class == InstructionClass::Barrier) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-MemorySemantics-13551"},
                              "the memory semantics Volatile are for atomic instructions, not for barriers");
    }
    return true;
}

bool check_no_stronger(Validator& validator, const Instruction& instruction, MemorySemantics unequal,
                       MemorySemantics equal) {
    if ((has_any(unequal, SequentiallyConsistent) && !has_any(equal, SequentiallyConsistent)) ||
        (has_any(unequal, Acquire) && !has_any(equal, any_order))) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-UnequalMemorySemantics-10876"},
                              "the Unequal memory order, {}, is stronger than the Equal one",
                              spell_lowest(unequal & any_order));
    }
    const auto added = static_cast<MemorySemantics>(static_cast<uint32_t>(unequal) & ~static_cast<uint32_t>(equal));
    if (follows_vulkan(validator) && has_any(added, vulkan_storage)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-UnequalMemorySemantics-10877"},
                              "the Unequal semantics name {}, so the Equal semantics must too",
                              spell_lowest(added & vulkan_storage));
    }
    if (has_any(added, MakeVisible)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-UnequalMemorySemantics-10878"},
                              "the Unequal semantics have MakeVisible, so the Equal semantics must too");
    }
    return (unequal & Volatile) == (equal & Volatile) ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-UnequalMemorySemantics-10879"},
                          "either both or neither of the Equal and Unequal semantics must be Volatile");
}

}  // namespace

bool check_memory_semantics(Validator& validator, const Instruction& instruction, ResultId semantics,
                            ResultId memory_scope) {
    if (!check_control_operand(validator, instruction, semantics, "memory semantics")) {
        return false;
    }
    const std::optional<MemorySemantics> bits = known_semantics(validator, semantics);
    if (!bits) {
        return true;
    }
    return check_capabilities(validator, instruction, *bits) &&
           check_order(validator, instruction, *bits & any_order) &&
           (!follows_vulkan(validator) || check_vulkan_order(validator, instruction, *bits, memory_scope)) &&
           check_flags(validator, instruction, *bits);
}

bool check_unequal_semantics(Validator& validator, const Instruction& instruction, ResultId unequal, ResultId equal) {
    const std::optional<MemorySemantics> unequal_bits = known_semantics(validator, unequal);
    if (!unequal_bits) {
        return true;
    }
    if (has_any(*unequal_bits, releasing)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-UnequalMemorySemantics-10875"},
                              "an exchange that fails writes nothing, so the Unequal memory order cannot be {}",
                              spell_lowest(*unequal_bits & releasing));
    }
    const std::optional<MemorySemantics> equal_bits = known_semantics(validator, equal);
    return !equal_bits || check_no_stronger(validator, instruction, *unequal_bits, *equal_bits);
}

}  // namespace sheen::spirv::validate

// OpLoad, OpStore, OpCopyMemory and OpCopyMemorySized.

#include "spirv/validate/cooperative_memory.h"
#include "spirv/validate/memory_operands.h"
#include "spirv/validate/narrow_storage.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

bool has_operands_to_check(const Instruction& instruction, size_t at, const TypeFacts& pointer) {
    return instruction.word_count > at || pointer.storage == StorageClass::PhysicalStorageBuffer;
}

inline bool check_narrow_access(Validator& validator, const Instruction& instruction, const TypeFacts& data) {
    return data.scalar != 0 || !holds_storage_only_numbers(validator, data) ||
           validator.fail(instruction,
                          "8-bit and 16-bit numbers that can only be stored must be moved as scalars, vectors or "
                          "matrices, not as {}",
                          validator.describe(data.id));
}

bool check_load(Validator& validator, const Instruction& load) {
    const TypeFacts& pointer = validator.type_of(load.word(3));
    if (pointer.op == Op::TypePointer) {
        if (pointer.element != load.type) {
            return validator.fail(load, "the result type is {}, but the pointer points to {}",
                                  validator.describe(load.type), validator.describe(pointer.element));
        }
    } else if (!require_pointer(validator, load, load.word(3), "what is loaded from")) {
        return false;
    }
    const TypeFacts& data = validator.type(load.type);
    if (data.holds.has(Holds::RuntimeArray) && !validator.rules.before_hlsl_legalization) {
        return validator.fail(load, "a run-time array cannot be loaded whole, nor can what holds one");
    }
    return check_narrow_access(validator, load, data) &&
           (!has_operands_to_check(load, 4, pointer) ||
            check_memory_operands(validator, load, 4, {.read = &pointer, .data = &data}));
}

bool check_writable(Validator& validator, const Instruction& store, StorageClass storage) {
    switch (storage) {
        case StorageClass::UniformConstant:
        case StorageClass::Input:
        case StorageClass::PushConstant:
        case StorageClass::ShaderRecordBufferKHR:
            return validator.fail(store, "{} storage is read-only", spell(storage));
        case StorageClass::HitAttributeKHR:
            return validator.require_models(store, ModelSet::all() - ModelSet{Model::AnyHit, Model::ClosestHit},
                                            Vuid{"StandaloneSpirv-HitAttributeKHR-04703"},
                                            "a store to HitAttributeKHR storage");
        default:
            return true;
    }
}

bool have_same_offset(const Validator& validator, ResultId left, ResultId right, uint32_t member) {
    const AppliedDecoration* left_offset = validator.annotations.find(left, Decoration::Offset, member);
    const AppliedDecoration* right_offset = validator.annotations.find(right, Decoration::Offset, member);
    return left_offset == nullptr || right_offset == nullptr || left_offset->parameter() == right_offset->parameter();
}

/// Whether two structs have the same members at the same offsets, at every depth. Nested structs can double at each
/// level, so what lies beyond a fixed number of members is taken to match.
bool have_same_layout(Validator& validator, const TypeFacts& left, const TypeFacts& right) {
    constexpr size_t most_members = size_t{1} << 14U;
    struct Pair {
        const TypeFacts* left;
        const TypeFacts* right;
    };
    ArenaVector<Pair> pending;
    pending.push_back(validator.arena, {&left, &right});
    size_t compared = 0;
    while (!pending.empty() && compared < most_members) {
        const Pair pair = pending.back();
        pending.pop_back();
        if (pair.left->op != Op::TypeStruct || pair.right->op != Op::TypeStruct ||
            pair.left->count != pair.right->count) {
            return false;
        }
        for (uint32_t member = 0; member < pair.left->count; ++member) {
            if (!have_same_offset(validator, pair.left->id, pair.right->id, member)) {
                return false;
            }
            const Pair parts = {&validator.type(pair.left->members()[member]),
                                &validator.type(pair.right->members()[member])};
            if (parts.left != parts.right) {
                pending.push_back(validator.arena, parts);
            }
        }
        compared += pair.left->count;
    }
    return true;
}

[[gnu::cold]] bool check_unlike_store(Validator& validator, const Instruction& store, const TypeFacts& pointer,
                                      const TypeFacts& data) {
    if (!require_pointer(validator, store, store.word(1), "what is stored to")) {
        return false;
    }
    return pointer.op == Op::TypeUntypedPointerKHR ||
           (validator.rules.relax_struct_store && have_same_layout(validator, validator.type(pointer.element), data)) ||
           validator.fail(store, "the object is {}, but the pointer points to {}", validator.describe(data.id),
                          validator.describe(pointer.element));
}

bool check_handle_store(Validator& validator, const Instruction& store, const TypeFacts& data) {
    if (!validator.is_vulkan() || validator.rules.before_hlsl_legalization) {
        return true;
    }
    const Op op = validator.without_arrays(data.id).op;
    const bool is_handle = op == Op::TypeImage || op == Op::TypeSampler || op == Op::TypeSampledImage ||
                           op == Op::TypeAccelerationStructureKHR;
    return !is_handle || validator.fail(store, Vuid{"StandaloneSpirv-OpTypeImage-06924"},
                                        "in Vulkan, a value of {} cannot be stored", spell(op));
}

bool check_store(Validator& validator, const Instruction& store) {
    const TypeFacts& pointer = validator.type_of(store.word(1));
    const TypeFacts& data = validator.type_of(store.word(2));
    if (data.op == Op::Nop || data.op == Op::TypeVoid) {
        return validator.fail(store, "{} has no value to store", validator.name(store.word(2)));
    }
    if ((pointer.op != Op::TypePointer || pointer.element != data.id) &&
        !check_unlike_store(validator, store, pointer, data)) {
        return false;
    }
    if (data.holds.has(Holds::Opaque) && !check_handle_store(validator, store, data)) {
        return false;
    }
    return check_writable(validator, store, pointer.storage) && check_narrow_access(validator, store, data) &&
           (!has_operands_to_check(store, 3, pointer) ||
            check_memory_operands(validator, store, 3, {.written = &pointer, .data = &data}));
}

/// One set of operands governs both pointers. Of two sets, the first is the target's.
bool check_copy_operands(Validator& validator, const Instruction& copy, size_t at, const MemoryUse& use) {
    const size_t second = word_after_memory_operands(copy, at);
    if (second >= copy.word_count) {
        return check_memory_operands(validator, copy, at, use);
    }
    if (validator.version() < 0x10400) {
        return validator.fail(copy, "separate memory operands for the target and the source need SPIR-V 1.4");
    }
    return check_memory_operands(validator, copy, at, {.written = use.written, .data = use.data}) &&
           check_memory_operands(validator, copy, second, {.read = use.read, .data = use.data});
}

bool check_typed_copy(Validator& validator, const Instruction& copy, const TypeFacts& target, const TypeFacts& source) {
    const TypeFacts& data = validator.type(target.element != 0 ? target.element : source.element);
    if (data.op == Op::Nop) {
        return validator.fail(copy, "the target or the source must be a typed pointer, to say how much is copied");
    }
    if (data.op == Op::TypeVoid) {
        return validator.fail(copy, "OpCopyMemory cannot copy through a pointer to void");
    }
    if (source.element != 0 && source.element != data.id) {
        return validator.fail(copy, "the target points to {}, but the source to {}", validator.describe(data.id),
                              validator.describe(source.element));
    }
    if (holds_storage_only_numbers(validator, data)) {
        return validator.fail(copy, "8-bit and 16-bit numbers that can only be stored must be loaded, not copied");
    }
    return check_copy_operands(validator, copy, 3, {.read = &source, .written = &target, .data = &data});
}

/// The fewest bytes that a shader can move to or from a storage class.
uint32_t copy_unit(const Validator& validator, StorageClass storage) {
    if (can_store_narrow(validator, storage, 8)) {
        return 1;
    }
    return can_store_narrow(validator, storage, 16) ? 2 : 4;
}

bool check_copy_size(Validator& validator, const Instruction& copy, const TypeFacts& target, const TypeFacts& source) {
    if (!require_integer(validator, copy, copy.word(3), "the size")) {
        return false;
    }
    const std::optional<uint64_t> size = validator.constant_value(copy.word(3));
    if (!size) {
        return true;
    }
    if (*size == 0 || (validator.type_of(copy.word(3)).is_signed && static_cast<int64_t>(*size) < 0)) {
        return validator.fail(copy, "the size must be positive, not {}", static_cast<int64_t>(*size));
    }
    if (!validator.has(Capability::Shader)) {
        return true;
    }
    for (const StorageClass storage : {target.storage, source.storage}) {
        const uint32_t unit = copy_unit(validator, storage);
        if (*size % unit != 0) {
            return validator.fail(copy, Vuid{"RuntimeSpirv-Size-11165"},
                                  "the size is {}, but with these capabilities {} storage is copied {} bytes at a time",
                                  *size, spell(storage), unit);
        }
    }
    return true;
}

[[gnu::cold]] bool check_copy(Validator& validator, const Instruction& copy) {
    if (!require_pointer(validator, copy, copy.word(1), "the target") ||
        !require_pointer(validator, copy, copy.word(2), "the source")) {
        return false;
    }
    const TypeFacts& target = validator.type_of(copy.word(1));
    const TypeFacts& source = validator.type_of(copy.word(2));
    if (copy.op == Op::CopyMemory) {
        return check_typed_copy(validator, copy, target, source);
    }
    return check_copy_size(validator, copy, target, source) &&
           check_copy_operands(validator, copy, 4, {.read = &source, .written = &target});
}

}  // namespace

bool concerns_loads_and_stores(Op op) {
    return op == Op::Load || op == Op::Store || op == Op::CopyMemory || op == Op::CopyMemorySized ||
           is_cooperative_transfer(op);
}

bool check_loads_and_stores(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::Load:
            return check_load(validator, instruction);
        case Op::Store:
            return check_store(validator, instruction);
        case Op::CopyMemory:
        case Op::CopyMemorySized:
            return check_copy(validator, instruction);
        default:
            return check_cooperative_transfer(validator, instruction);
    }
}

}  // namespace sheen::spirv::validate

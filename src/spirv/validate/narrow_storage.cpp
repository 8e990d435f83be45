#include "spirv/validate/narrow_storage.h"

#include "spirv/validate/declarations.h"

namespace sheen::spirv::validate {
namespace {

std::optional<Capability> storage_capability(StorageClass storage, uint32_t width) {
    const bool is_byte = width == 8;
    switch (storage) {
        case StorageClass::StorageBuffer:
        case StorageClass::PhysicalStorageBuffer:
            return is_byte ? Capability::StorageBuffer8BitAccess : Capability::StorageBuffer16BitAccess;
        case StorageClass::Uniform:
            return is_byte ? Capability::UniformAndStorageBuffer8BitAccess
                           : Capability::UniformAndStorageBuffer16BitAccess;
        case StorageClass::PushConstant:
            return is_byte ? Capability::StoragePushConstant8 : Capability::StoragePushConstant16;
        case StorageClass::Workgroup:
            return is_byte ? Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR
                           : Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR;
        case StorageClass::Input:
        case StorageClass::Output:
            return is_byte ? std::nullopt : std::optional(Capability::StorageInputOutput16);
        default:
            return std::nullopt;
    }
}

bool check_width(Validator& validator, const Instruction& variable, const TypeFacts& allocated, uint32_t width) {
    const EnumSet<Holds> of_width =
        width == 8 ? EnumSet<Holds>{Holds::Integer8} : EnumSet<Holds>{Holds::Integer16, Holds::Float16};
    if (!allocated.holds.has_any(storage_only_scalars(validator) & of_width)) {
        return true;
    }
    auto storage = variable.word_as<StorageClass>(3);
    if (storage == StorageClass::Uniform &&
        validator.annotations.has(validator.without_arrays(allocated.id).id, Decoration::BufferBlock)) {
        storage = StorageClass::StorageBuffer;
    }
    const std::optional<Capability> needed = storage_capability(storage, width);
    if (!needed) {
        return validator.fail(variable,
                              "{} storage can hold {}-bit numbers only with the capability to compute with them",
                              spell(storage), width);
    }
    return validator.has(*needed) || validator.fail(variable, "{}-bit numbers in {} storage need the capability {}",
                                                    width, spell(storage), spell(*needed));
}

}  // namespace

bool can_store_narrow(const Validator& validator, StorageClass storage, uint32_t width) {
    const std::optional<Capability> needed = storage_capability(storage, width);
    return needed && validator.has(*needed);
}

bool check_narrow_variable(Validator& validator, const Instruction& variable, const TypeFacts& allocated) {
    return check_width(validator, variable, allocated, 16) && check_width(validator, variable, allocated, 8);
}

}  // namespace sheen::spirv::validate

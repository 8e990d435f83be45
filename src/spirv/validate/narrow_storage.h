#pragma once

#include "spirv/validate/declarations.h"

// A shader that cannot compute with 8-bit or 16-bit numbers may still keep them in some storage classes:
// SPV_KHR_8bit_storage and SPV_KHR_16bit_storage.

namespace sheen::spirv::validate {

/// Whether a declared capability lets the storage class hold numbers of `width` bits, which is 8 or 16.
bool can_store_narrow(const Validator& validator, StorageClass storage, uint32_t width);

/// Whether the type holds numbers that the shader can only store.
[[gnu::always_inline]] inline bool holds_storage_only_numbers(const Validator& validator, const TypeFacts& type) {
    return type.holds.has_any({Holds::Integer8, Holds::Integer16, Holds::Float16}) &&
           type.holds.has_any(storage_only_scalars(validator));
}

bool check_narrow_variable(Validator& validator, const Instruction& variable, const TypeFacts& allocated);

}  // namespace sheen::spirv::validate

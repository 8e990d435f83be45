#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// Whether every composite in this storage class must have an explicit layout.
bool needs_layout(StorageClass storage);

/// The same, or Workgroup storage in a module that may lay it out.
bool is_laid_out(const Validator& validator, StorageClass storage);

/// The type as which an instruction views the memory behind an untyped pointer.
struct UntypedAccess {
    ResultId type = 0;  ///< Zero if the instruction does no such thing.
    StorageClass storage = {};
};

UntypedAccess find_untyped_access(const Validator& validator, const Instruction& instruction);

}  // namespace sheen::spirv::validate

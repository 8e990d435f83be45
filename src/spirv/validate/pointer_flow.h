#pragma once

#include "spirv/validate/validator.h"

// The rules about pointers that need the whole module.

namespace sheen::spirv::validate {

/// Each storage class is used only in the execution models that have it.
void check_storage_stages(Validator& validator);

/// What may be done through a pointer, given the variable that it comes from.
void check_pointer_origins(Validator& validator);

/// What variable pointers point to, and how they are used.
void check_variable_pointers(Validator& validator);

}  // namespace sheen::spirv::validate

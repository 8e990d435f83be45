#include "spirv/validate/pointer_flow.h"

#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {

void check_pointer_flow(Validator& validator) {
    check_storage_stages(validator);
    check_pointer_origins(validator);
    if (are_pointers_limited(validator) && validator.has(Capability::VariablePointersStorageBuffer)) {
        check_variable_pointers(validator);
    }
}

}  // namespace sheen::spirv::validate

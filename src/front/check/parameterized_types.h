#pragma once

#include "front/check/context.h"
#include "front/tree/parameterized_type.h"

namespace sheen::front {

constexpr Gate cooperative_matrix_gate = with(Extension::KHR_cooperative_matrix).under({Rules::Vulkan});
constexpr Gate cooperative_matrix2_gate = with(Extension::NV_cooperative_matrix2).under({Rules::Vulkan});

/// The type with these parameters, or poison. Only a cooperative matrix has a `component`.
const Type* check_parameterized_type(Context& context, TypeKind kind, const Type* component, Expressions arguments,
                                     Span span);

/// Reports, and returns false, if `type` holds a parameterized type, which `storage` cannot. Such a type has no layout.
bool check_parameterized_storage(Context& context, const Identifier& name, const Type* type, Storage storage);

}  // namespace sheen::front

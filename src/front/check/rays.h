#pragma once

#include <span>

#include "front/builtins/intrinsic.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// The types and the functions of ray tracing and ray queries.

namespace sheen::front {

/// Reports, and returns false, if a ray query cannot have this storage or an initialiser.
bool check_ray_query_variable(Context& context, const Declarator& declarator, Storage storage, bool is_initialized);

/// `accelerationStructureEXT(address)`
const Expression* construct_acceleration_structure(Context& context, Expressions arguments, Span span);

constexpr bool is_ray_function(Intrinsic intrinsic) {
    return intrinsic >= Intrinsic::TraceRay && intrinsic <= Intrinsic::RayQueryVertexPositions;
}

/// Checks the arguments that must be known to the compiler, and replaces a location by the variable that has it.
/// Returns false after an error.
bool resolve_ray_arguments(Context& context, Intrinsic intrinsic, std::span<const Expression*> arguments,
                           std::span<const Type*> types);

}  // namespace sheen::front

#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// Refuses the stages, the kinds of storage and the types that no pass should meet.
void check_module(Context& context);

/// Fills `State::usage` and `State::first_of_types`, and refuses the operators and indices that the target lacks.
void survey_functions(Context& context);

}  // namespace sheen::write::glsl

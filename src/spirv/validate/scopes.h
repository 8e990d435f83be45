#pragma once

#include "spirv/validate/validator.h"

// The rules for `Scope` and `Memory Semantics` operands. Each takes the operand's id, reports on `instruction`, and
// returns whether all is well.

namespace sheen::spirv::validate {

/// What holds for every scope: a 32-bit integer, constant in a shader, whose value names a scope.
bool check_scope(Validator& validator, const Instruction& instruction, ResultId scope);

/// Includes `check_scope`, the limits on non-uniform group operations, and those of each execution model.
bool check_execution_scope(Validator& validator, const Instruction& instruction, ResultId scope);

/// Includes `check_scope`.
bool check_memory_scope(Validator& validator, const Instruction& instruction, ResultId scope);

/// `memory_scope` is the scope that the semantics go with. It is not checked here.
bool check_memory_semantics(Validator& validator, const Instruction& instruction, ResultId semantics,
                            ResultId memory_scope);

/// What the Unequal semantics of a compare-exchange must obey beyond `check_memory_semantics`.
bool check_unequal_semantics(Validator& validator, const Instruction& instruction, ResultId unequal, ResultId equal);

/// The part that scopes and semantics share: a 32-bit integer that is constant in a shader. `role` names the operand.
bool check_control_operand(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role);

}  // namespace sheen::spirv::validate

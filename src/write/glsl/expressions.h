#pragma once

#include "write/glsl/bodies.h"

// What the files that write expressions share.

namespace sheen::write::glsl {

/// Whether an operand is written as its operation, so that its user may look into it.
bool is_open(const Context& context, ir::ValueId value);

/// Writes what an instruction computes or does.
void write_operation(Context& context, ir::ValueId id, text::Precedence needed);

/// The same if it is an operator, a comparison or a choice. Returns whether it is.
bool write_operator(Context& context, ir::ValueId id, text::Precedence needed);

void write_negation(Context& context, ir::ValueId condition, text::Precedence needed);

/// What follows the place in a store: ` = value`, ` += value` or `++`.
void write_assignment(Context& context, ir::ValueId store);

/// The operand of a conversion that a constructor does, or none.
ir::ValueId converted_value(const Context& context, ir::ValueId id);

/// `(a, b, c)`
void write_arguments(Context& context, ir::Operands arguments);

}  // namespace sheen::write::glsl

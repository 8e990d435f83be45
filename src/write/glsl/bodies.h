#pragma once

#include "write/glsl/context.h"
#include "write/text/precedence.h"

// Functions, statements and operators.
//
// These opcodes are written here, and all others by `write_builtin_call`: the IR's own but for inline SPIR-V; Load,
// Store, CopyMemory, CopyObject, CopyLogical, AccessChain and ArrayLength; what makes, takes apart or changes a
// composite; conversions between numbers, and a Bitcast between integers of one width; arithmetic and bitwise
// operators but FMod; comparisons and logic, of vectors too; Any, All and Select; Undef; Return, ReturnValue, Kill,
// TerminateInvocation and Unreachable.
//
// Operators are written whatever the target, so a pass must have rewritten or refused those that it lacks. Relayout
// and CopyLogical are written as their operand, so both of their types must have one name.

namespace sheen::write::glsl {

/// Rewrites the functions into what statements and operators can say. It is the last pass, and may add types, constants
/// and local variables. Afterwards, the operands and the result of each integer operation, those of GLSL.std.450
/// included, are signed or unsigned as its opcode says.
void prepare_functions(Context& context);

/// Names and writes the functions that the first entry point reaches, callees first. Every global and struct must
/// have taken its name, and "main" must be taken. A block whose variable has no name bound has no instance name.
void write_functions(Context& context);

/// Writes an operand: its name if it has one, and otherwise the constant or the operation. For a pointer, that is the
/// place it points to. It is put in parentheses if it binds less tightly than `needed`.
///
/// An operation may write its operands in any order, but each at most once. A pointer, or what is opaque, is always
/// written in place, as are ImageTexelPointer, SampledImage and Image. An operation that no table lists as only reading
/// is taken to write through each pointer that it gets, so a pass may add operands for `out` arguments.
void write_value(Context& context, ir::ValueId value, text::Precedence needed = text::Precedence::Assignment);

/// Writes the operation that defines a value, even if the value has a name: the initializer of a global constant.
void write_definition(Context& context, ir::ValueId value);

/// The scalar, if `value` is a vector of copies of it that would be written in place. Otherwise `value` itself.
ir::ValueId without_splat(const Context& context, ir::ValueId value);

}  // namespace sheen::write::glsl

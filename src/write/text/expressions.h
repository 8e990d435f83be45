#pragma once

#include "write/text/context.h"
#include "write/text/precedence.h"

// The expressions that the languages of C's family share.
//
// These opcodes are written here, and all others by `Context::spell_builtin_call`: the IR's own but for inline SPIR-V;
// Load, Store, CopyMemory, CopyObject, CopyLogical, AccessChain and ArrayLength; what makes, takes apart or changes a
// composite; conversions between numbers, and a Bitcast between integers of one width; arithmetic and bitwise
// operators but FMod; comparisons and logic, of vectors too; Any, All and Select; Undef; Return, ReturnValue, Kill,
// TerminateInvocation and Unreachable. So is any instruction that has been given a pattern: see speller.h.
//
// Operators are written whatever the target, so a pass must have rewritten or refused those that it lacks. Relayout
// and CopyLogical are written as their operand, so both of their types must have one name.

namespace sheen::write::text {

/// Writes an operand: its name if it has one, and otherwise the constant or the operation. For a pointer, that is the
/// place it points to. It is put in parentheses if it binds less tightly than `needed`.
///
/// An operation may write its operands in any order, but each at most once. A pointer, or what is opaque, is always
/// written in place, as are ImageTexelPointer, SampledImage and Image. An operation that no table lists as only reading
/// is taken to write through each pointer that it gets, so a pass may add operands for `out` arguments.
void write_value(Context& context, ir::ValueId value, Precedence needed = Precedence::Assignment);

/// Writes the operation that defines a value, even if the value has a name: the initializer of a global constant.
void write_definition(Context& context, ir::ValueId value);

/// The scalar, if `value` is a vector of copies of it that would be written in place. Otherwise `value` itself.
ir::ValueId without_splat(const Context& context, ir::ValueId value);

/// Whether an operand is written as its operation, so that its user may look into it.
bool is_open(const Context& context, ir::ValueId value);

/// Writes what an instruction computes or does.
void write_operation(Context& context, ir::ValueId id, Precedence needed);

/// The same if it is an operator, a comparison or a choice. Returns whether it is.
bool write_operator(Context& context, ir::ValueId id, Precedence needed);

/// The same for an opcode that is a binary operator and no comparison.
void write_arithmetic(Context& context, ir::ValueId id, Precedence needed);

void write_negation(Context& context, ir::ValueId condition, Precedence needed);

/// What follows the place in a store: ` = value`, ` += value` or `++`.
void write_assignment(Context& context, ir::ValueId store);

/// The operand of a conversion that a constructor does, or none.
ir::ValueId converted_value(const Context& context, ir::ValueId id);

/// One of a list between parentheses.
void write_argument(Context& context, ir::ValueId value, bool is_last);

/// `(a, b, c)`
void write_arguments(Context& context, ir::Operands arguments);

}  // namespace sheen::write::text

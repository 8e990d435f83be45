#pragma once

#include "base/spelling.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// What a shader shares with its host and with other stages: inputs, outputs, uniforms, blocks, layout qualifiers and
// built-in variables (GLSL 4.60, sections 4.3, 4.4, 4.5, 4.8, 4.10 and chapter 7).

namespace sheen::front {

/// Called once the version and the stage are final.
void begin_interface(Context& context);

/// Called after the last declaration. Settles every implicit array length among the globals, and checks what only the
/// whole source can show.
void finish_interface(Context& context);

/// Checks a new global, whatever its storage, after its initialiser, and fills in its layout. This covers which types
/// and modifiers each storage takes in this stage, and `constant_id`; the variable is in `Unit::globals` already.
void check_global_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// Declares an interface block, or redeclares a built-in one.
void declare_block(Context& context, const DeclaredBlock& block);

/// Lays out the block of a reference ahead of the end of the source, and returns its size as GL_EXT_buffer_reference2
/// defines it. The block has members, and none of them is an unsized array.
uint32_t settle_reference_size(Context& context, Struct& block);

/// A declaration of qualifiers alone: `layout(local_size_x = 8) in;`.
void declare_defaults(Context& context, const DeclaredQualifiers& declared);

/// `layout(binding = 2, offset = 4) uniform atomic_uint;` sets where the binding's next counter goes.
void declare_counter_offset(Context& context, const DeclaredQualifiers& declared);

/// A declaration whose name starts with `gl_`. Returns false if that is no built-in variable of this source.
bool redeclare_builtin(Context& context, const Declarator& declarator);

/// `invariant gl_Position;` or `precise x;`.
void requalify(Context& context, const DeclaredQualifiers& declared, const Identifier& name);

/// Creates and binds the built-in variable or constant of a name that is not bound. Returns null if there is none.
/// One that this source's version, stage or extensions lack is reported, and bound to a poison variable.
Symbol* find_builtin_variable(Context& context, const Identifier& name);

/// Shows `suggester` the names of this source's built-in variables.
void suggest_builtin_variables(const Context& context, SpellingSuggester& suggester);

/// Checks each use of a built-in variable, or of a member of a built-in block, where the expression is made.
void check_builtin_use(Context& context, const Expression& use);

/// Checks an index into an array whose root is an input, an output, a uniform or a buffer: which must be constant,
/// and the limits of built-in arrays.
void check_interface_index(Context& context, const IndexExpression& index);

/// Checks a write to an output: the index of a tessellation control output, `gl_FragColor` beside `gl_FragData`.
bool check_output_write(Context& context, const Expression& target);

}  // namespace sheen::front

#pragma once

#include "front/builtins/builtin_variable_table.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// `gl_FrontColor`, `gl_TexCoord` and the other varyings of the compatibility profile (GLSL 4.60, section 7.1.7).
//
// The language has them as members of `gl_PerVertex` and `gl_PerFragment`. SPIR-V allows no block that mixes built-ins
// with other members, so each is a variable of its own in the tree: `gl_in[i].gl_FrontColor` is `gl_FrontColor[i]`.

namespace sheen::front {

constexpr std::string_view per_fragment_block_name = "gl_PerFragment";

/// The variable for a name that stands alone. Reports, and returns null, if a redeclaration has left it out.
Variable* name_fixed_varying(Context& context, const Identifier& name, const BuiltinVariableRow& row);

/// Whether the block that holds the varyings of that direction has been redeclared.
bool is_fixed_block_redeclared(Context& context, Storage storage);

/// `base.name`, where `base` is a struct without such a member. Returns null if that is none of these varyings.
const Expression* select_fixed_varying(Context& context, const Expression& base, const Identifier& name, Span span);

/// The row of a member that this stage's blocks have in the compatibility profile, or null.
const BlockMemberRow* find_fixed_varying_row(const Context& context, const Identifier& name);

/// Declares `member`, which `find_fixed_varying_row` knows, of a redeclared block. `instance` is that block's
/// variable, or null for `gl_PerFragment`.
void redeclare_fixed_varying(Context& context, const DeclaredBlock& block, const Declarator& member,
                             const Variable* instance);

/// Names and sizes the varyings so that those of any two stages meet.
void finish_fixed_varyings(Context& context);

}  // namespace sheen::front

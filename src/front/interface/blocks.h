#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/interface/layout_qualifiers.h"

// Interface blocks (GLSL 4.60, sections 4.3.9 and 4.4.5).

namespace sheen::front {

/// One name may be that of a block in each interface.
void declare_block_name(Context& context, const DeclaredBlock& block);

/// The block's type, and a variable of it that has the block's storage and modifiers.
Variable& make_block_instance(Context& context, const DeclaredBlock& block);

/// Declares the instance's name, or else the members'.
void bind_block_instance(Context& context, Variable& variable, const Identifier& instance);

/// Makes a uniform block the one that holds the push constants.
void declare_push_constants(Context& context, Variable& variable);

/// Reports, and returns false, if `settings` has a packing that a plain uniform block cannot have.
bool check_uniform_packing(Context& context, const LayoutSettings& settings);

/// Reports a qualifier that an input or output block cannot have as a whole.
void check_varying_block_qualifiers(Context& context, Qualifiers& qualifiers, const DeclaredBlock& block);

/// Reports a member's storage word that is not its block's.
void check_member_storage(Context& context, const Declarator& member, Storage of_block);

/// Gives every member of a uniform or buffer block its offset.
void place_block_members(Context& context);

}  // namespace sheen::front

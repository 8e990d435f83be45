#pragma once

#include "base/spelling.h"
#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/tree/unit.h"

// SkSL's pipeline programs: the kinds `fragment`, `vertex` and `compute`. These take the place of the functions of
// front/interface/interface.h.

namespace sheen::front::sksl {

inline bool is_pipeline(const Language& language) {
    return language.is_sksl() && !language.is_runtime_effect();
}

/// Checks a new global, whatever its storage, and fills in its layout. A sampler or a texture becomes a uniform.
void check_pipeline_global(Context& context, Variable& variable, const DeclaredQualifiers& declared);

void declare_pipeline_block(Context& context, const DeclaredBlock& block);

/// After the last declaration: reports blocks that share a binding, and offsets in structs that do not suit a block.
void finish_pipeline_blocks(Context& context);

/// `layout(local_size_x = 8) in;`.
void declare_pipeline_defaults(Context& context, const DeclaredQualifiers& declared);

/// The type of a variable or a parameter, as its qualifiers make it: a `texture2D` that is `readonly` or `writeonly`,
/// or has a format, is a storage image.
const Type* with_texture_access(const Type* type, const DeclaredQualifiers& declared);

/// Checks the layout of a parameter, which only a texture can have, and returns the parameter's type.
const Type* check_parameter_layout(Context& context, const Declarator& parameter);

/// Checks the layout of a member of a struct, which can give an offset.
void check_member_layout(Context& context, Member& member, const DeclaredQualifiers& declared);

/// Reports a `main` whose parameters or result the kind of program does not allow.
void check_pipeline_main(Context& context, const Function& main);

/// Called once the call graph is known. Where `main` takes or returns a value, or leaves an output to be finished, a
/// new entry point calls it.
void complete_entry_point(Context& context);

/// Creates and binds the `sk_` variable of a name that is not bound. Returns null if there is none. One that this kind
/// of program lacks is reported, and bound to a poison variable.
Symbol* find_sk_variable(Context& context, const Identifier& name);

bool is_sk_variable_name(std::string_view name);

void suggest_sk_variables(const Context& context, SpellingSuggester& suggester);

/// Whether `name` is `sk_Caps` or `sk_Args`, and the source has not declared it.
bool names_host_constants(const Context& context, const Identifier& name);

/// `group.name`, for a `group` that names host constants. `name` is nameless if the source has none.
const Expression* check_host_constant(Context& context, const Identifier& group, const Identifier& name);

}  // namespace sheen::front::sksl

#pragma once

#include <span>

#include "front/check/context.h"
#include "front/check/declared.h"

// What all kinds of declaration share.

namespace sheen::front {

bool is_reserved_name(const Context& context, const Identifier& name);

/// Reports a name that users may not declare, such as one that starts with `gl_`.
void check_declared_name(Context& context, const Identifier& name);

/// Binds the symbol in the current scope. Reports a reserved name; if the scope has the name already, reports that
/// and returns null.
Symbol* declare(Context& context, const Symbol& symbol);

/// Binds a name that is not bound at all to a poison variable, so that its later uses are silent.
void declare_poison(Context& context, const Identifier& name);

/// The precision that a declaration has: as written, or else the default. Reports one on a type that takes none, and
/// a missing one where there is no default.
Precision resolve_precision(Context& context, Precision written, const Type* type, Span span);

/// `precision highp float;`
void declare_default_precision(Context& context, Precision precision, const Type* type, Span span);

/// The length between a pair of brackets. A faulty one is reported.
ArrayLength check_array_length(Context& context, const Expression* size);

/// Reports whatever of `declared` is not allowed on `subject` ("a local variable"): a storage word, a layout, and any
/// modifier outside `allowed`.
void restrict_qualifiers(Context& context, const DeclaredQualifiers& declared, Modifiers allowed,
                         std::string_view subject);

/// The modifiers that a local or a plain global variable of `type` may have.
inline Modifiers private_variable_modifiers(const Type* type) {
    const Modifiers always_allowed = {Modifier::Const, Modifier::Precise, Modifier::NonUniform};
    return innermost_element(type)->is_reference() ? always_allowed | memory_modifiers : always_allowed;
}

/// Declares a struct, which may be nameless, and returns its type.
const Type* declare_struct(Context& context, const Identifier& name, std::span<const Declarator> members);

/// Wraps `element` in array dimensions, given outermost first. Checks the gate for arrays of arrays and the limits.
const Type* apply_dimensions(Context& context, const Type* element, std::span<const ArrayLength> dimensions, Span span);

/// The members of a struct or a block, with their types, precisions and modifiers; storage and layout are left to
/// the caller. Reports repeated and reserved names, `void`, and inner dimensions without a size.
std::span<Member> make_members(Context& context, std::span<const Declarator> declarators, bool allow_reserved_names);

/// Reports a type that is past the limits on size or nesting.
bool check_type_size(Context& context, const Type* type, Span span);

}  // namespace sheen::front

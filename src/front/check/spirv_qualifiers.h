#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_set.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// Where the qualifiers of GL_EXT_spirv_intrinsics may stand.

namespace sheen::front {

enum class SpirvWord : uint8_t;

/// `clause` is null for a word that has none.
void add_spirv_qualifier(Context& context, DeclaredQualifiers& declared, SpirvWord word, const SpirvClause* clause,
                         Span span);

enum class SpirvUse : uint8_t { Decoration, IdDecoration, StorageClass, Instruction, Passing };

using SpirvUses = EnumSet<SpirvUse>;

constexpr SpirvUses spirv_decorations = {SpirvUse::Decoration, SpirvUse::IdDecoration};

const SpirvQualifiers* check_spirv_uses(Context& context, const DeclaredQualifiers& declared, SpirvUses allowed,
                                        std::string_view subject);

/// Reports what is not allowed on `subject` ("a parameter"), and returns the rest, which may be null.
inline const SpirvQualifiers* restrict_spirv_qualifiers(Context& context, const DeclaredQualifiers& declared,
                                                        SpirvUses allowed, std::string_view subject) {
    return declared.spirv != nullptr ? check_spirv_uses(context, declared, allowed, subject) : nullptr;
}

/// Gives a variable or a block's instance, with its initialiser in place, the qualifiers that `declared` must have.
void qualify_spirv_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// Checks the parameters' `spirv_literal`, and that an instruction has no body.
void check_spirv_function(Context& context, const Function& function, bool has_body);

/// Whether two declarations of a parameter or a result agree on how a call is made.
bool same_spirv_passing(const Qualifiers& left, const Qualifiers& right);

/// Whether the declaration of a `gl_` name stands for itself, even where GLSL has a built-in of that name.
bool replaces_builtin(const Context& context, const DeclaredQualifiers& declared);

}  // namespace sheen::front

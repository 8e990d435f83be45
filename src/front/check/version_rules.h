#pragma once

#include "front/dialects/language.h"

// Where the meaning of a construct depends on the version. What merely exists or does not has a `Gate`.
// Sources for SPIR-V have the newest meaning, whatever their version.

namespace sheen::front {

/// Whether a source under the rules of OpenGL or WebGL is older than the given version of its profile.
constexpr bool predates(const Language& language, uint16_t desktop, uint16_t es) {
    return !language.has_spirv_rules() && language.version < (language.is_es() ? es : desktop);
}

/// A variable and a function may share a name (GLSL 1.10, section 4.2).
constexpr bool functions_have_own_names(const Language& language) {
    return predates(language, 120, 0);
}

/// A user's function hides every built-in one of its name, and does not join them (GLSL 1.20, section 4.2).
constexpr bool functions_hide_builtins(const Language& language) {
    return predates(language, 130, 0);
}

/// A function's outermost locals may hide its parameters (ESSL 1.00, section 4.2.2). The prose of GLSL up to 4.20 says
/// so too, but its grammar does not, and neither drivers nor browsers allow it.
constexpr bool body_has_own_scope(const Language& language) {
    return predates(language, 0, 300) && !language.is_webgl();
}

/// `(1, 2)` is a constant expression (GLSL 4.30 and ESSL 3.00 took that away, in section 4.3.3).
constexpr bool sequences_are_constant(const Language& language) {
    return predates(language, 430, 300);
}

/// Such a sequence may even be the size of an array.
constexpr bool sequences_size_arrays(const Language& language) {
    return predates(language, 120, 300);
}

/// A built-in function with constant arguments is a constant expression (GLSL 1.20, section 4.3.3).
constexpr bool builtin_calls_are_constant(const Language& language) {
    return !predates(language, 120, 0);
}

/// `f().length()` calls `f`, and so is no constant (ESSL 3.00, section 5.9). Later versions leave that undefined.
constexpr bool length_evaluates_operand(const Language& language) {
    return predates(language, 0, 310);
}

/// A function has one prototype at most, and none that is a built-in's (ESSL 1.00, sections 4.2.6 and 4.2.7).
constexpr bool prototypes_are_unique(const Language& language) {
    return predates(language, 0, 300);
}

/// A `restrict` image may be passed to a parameter that is not (GLSL 4.50, section 4.10).
constexpr bool restrict_can_be_dropped(const Language& language) {
    return !predates(language, 450, 0);
}

/// A struct may be defined inside another (GLSL 1.10, section 4.1.8).
constexpr bool struct_definitions_nest(const Language& language) {
    return predates(language, 120, 0);
}

}  // namespace sheen::front

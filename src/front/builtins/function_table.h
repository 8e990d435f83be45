#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "front/builtins/signature.h"

// The built-in functions of every version and stage. Their rows are in the function_rows_*.def files.

namespace sheen::front {

/// A run of one text that holds all the names.
struct BuiltinName {
    uint16_t start = 0;
    uint16_t length = 0;

    std::string_view view() const;
};

struct BuiltinFunction {
    BuiltinName name;
    uint16_t first_signature = 0;
    uint16_t signature_count = 0;       ///< Those of GLSL.
    uint16_t sksl_signature_count = 0;  ///< They follow GLSL's, so that neither language pays for the other's.
};

std::span<const BuiltinFunction> builtin_functions();

/// GLSL's, in the order of their rows.
std::span<const Signature> signatures_of(const BuiltinFunction& function);

/// SkSL's where that is the language, and otherwise GLSL's.
std::span<const Signature> signatures_of(const Language& language, const BuiltinFunction& function);

/// Those of the function called `name`, whatever their gates, or none. `hash` is the name's `hash_text`.
std::span<const Signature> find_signatures(const Language& language, std::string_view name, uint32_t hash);

std::span<const Parameter> parameters_of(const Signature& signature);

}  // namespace sheen::front

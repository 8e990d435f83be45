#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "front/builtins/builtin_variable_table.h"

// The built-in variables and structs that shaders for SPIR-V do not have: the state of OpenGL, and what the
// compatibility profile and the extensions of ESSL 1.00 add (GLSL 4.60, sections 7.1.7, 7.2 and 7.4).

namespace sheen::front {

constexpr Gate compatibility_gate = since(110, never).removed_in(140, never).under(gl_rules);

struct BuiltinStructRow {
    FixedText<27> name;
    BuiltinStruct structure;
    Gate gate;
};

struct BuiltinFieldRow {
    BuiltinStruct structure;
    FixedText<31> name;
    BuiltinType type;
};

std::span<const BuiltinVariableRow> compatibility_variable_rows();

/// The rows of one name, whose `hash_text` is `hash`. They differ in their stages.
std::span<const BuiltinVariableRow> find_compatibility_variable_rows(std::string_view name, uint32_t hash);

/// What `gl_PerVertex` or `gl_PerFragment` has in the compatibility profile, beside the members of the core profile.
std::span<const BlockMemberRow> fixed_varying_rows();

std::span<const BuiltinStructRow> builtin_struct_rows();

/// The fields of all the structs, in order.
std::span<const BuiltinFieldRow> builtin_field_rows();

}  // namespace sheen::front

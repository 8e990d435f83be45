#pragma once

#include <span>

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/check/initializers.h"

// SkSL's rules for variables, structs and arrays. The checker calls these only for SkSL.

namespace sheen::front::sksl {

/// Skia's bound on the components of a type, of a function's variables, and of a runtime effect's globals.
constexpr uint64_t component_limit = 100'000;

// variables.cpp

/// Declares a global or a local variable; `initializer` may be null. Returns null if the name is taken.
Variable* declare_variable(Context& context, const Declarator& declarator, const Initializer* initializer);

/// The type that a precision qualifier makes of `type`: `mediump float` is `half`.
const Type* apply_precision(Context& context, Precision precision, const Type* type, Span span);

/// Reports a global variable or a struct that has a built-in's name. Only a local may hide one.
void check_global_name(Context& context, const Identifier& name);

// aggregates.cpp

/// Reports, and returns false, if there can be no array of `element` with these dimensions.
bool check_array(Context& context, const Type* element, std::span<const ArrayLength> dimensions, Span span);

/// Reports, and returns false, if a struct that was just made is too large or too deep, or holds what it cannot.
bool check_struct(Context& context, const Type* type);

/// `place` completes "a struct cannot be defined".
void report_misplaced_struct(Context& context, Span span, std::string_view place);

}  // namespace sheen::front::sksl

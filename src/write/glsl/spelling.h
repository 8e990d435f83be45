#pragma once

#include <cstdint>
#include <string_view>

#include "write/glsl/context.h"

// What function bodies need to have spelled. What the target lacks is reported at `Context::span`.

namespace sheen::write::glsl {

/// A type as a constructor names it: `vec3`, `Light`, `float[3]`, `void`.
void write_type(Context& context, ir::TypeId type);

/// Declares a local variable, a parameter after its direction, or a function's result: `precise mediump vec2 name[3]`.
/// Of `flags`, `Precise` and `Relaxed` count. For a result, `name` is empty: `mediump vec2[3]`. `value` is the variable
/// or parameter, whose decorations may add memory qualifiers, or none. `type` is a pointer only for an atomic counter.
void write_declarator(Context& context, ir::TypeId type, std::string_view name, ir::Flags flags, ir::ValueId value);

/// A Constant, a ConstantComposite or a ConstantNull. But for a scalar's minus sign, it binds as tightly as a name.
void write_constant(Context& context, ir::ValueId constant);

std::string_view member_name(Context& context, ir::TypeId structure, uint32_t index);

/// An instruction that write/text/expressions.h leaves to it, without a semicolon. It binds as tightly as a call.
void write_builtin_call(Context& context, ir::ValueId instruction);

}  // namespace sheen::write::glsl

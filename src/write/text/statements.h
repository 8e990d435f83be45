#pragma once

#include <string_view>

#include "write/text/context.h"
#include "write/text/plan.h"

namespace sheen::write::text {

/// The name that the source gave a value, or else `fallback`.
std::string_view source_name(const ir::Module& module, ir::ValueId value, std::string_view fallback);

/// The flags to declare a variable, a parameter or a temporary with.
ir::Flags declared_flags(const ir::Module& module, const Plan& plan, ir::ValueId value);

/// Writes the lines between a function's braces. Its parameters must have their names.
void write_body(Context& context, ir::FunctionId function);

}  // namespace sheen::write::text

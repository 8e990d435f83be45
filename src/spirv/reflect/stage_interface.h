#pragma once

#include "sheen/reflection.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/types.h"

namespace sheen::spirv::reflect {

/// Fills in all but the access of an `Input` or an `Output` variable, as a stage sees it.
void describe_interface_variable(Context& context, Types& types, const Instruction& variable,
                                 reflection::ShaderStage stage, reflection::InterfaceVariable& described);

}  // namespace sheen::spirv::reflect

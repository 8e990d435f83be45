#pragma once

#include "lower/context.h"

// Cooperative matrices, tensor layouts and tensor views (SPV_KHR_cooperative_matrix, SPV_NV_cooperative_matrix2).

namespace sheen::lower {

ir::TypeId lower_parameterized_type(Context& context, const front::Type* type);
ir::ValueId lower_cooperative_constructor(Context& context, const front::ConstructorExpression& constructor);
ir::ValueId lower_cooperative_call(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

}  // namespace sheen::lower

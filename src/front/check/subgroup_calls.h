#pragma once

#include "front/builtins/signature.h"
#include "front/check/context.h"

namespace sheen::front {

constexpr bool is_subgroup_operation(Intrinsic intrinsic) {
    return intrinsic >= Intrinsic::SubgroupElect && intrinsic < Intrinsic::Ballot;
}

/// The rules of GL_KHR_shader_subgroup and its relatives on a call's arguments. See `check_builtin_rules`.
bool check_subgroup_call(Context& context, const Identifier& name, const Signature& signature, Expressions arguments);

}  // namespace sheen::front

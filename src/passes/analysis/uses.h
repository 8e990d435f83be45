#pragma once

#include <cstdint>
#include <span>

#include "ir/module.h"

namespace sheen::passes {

/// By value: how many operands name it.
std::span<uint32_t> count_uses(const ir::Module& module, Arena& arena);

/// The functions that `entry` reaches, each after those that it calls, and so `entry` last.
std::span<const ir::FunctionId> order_calls(const ir::Module& module, ir::FunctionId entry, Arena& arena);

/// The scalar of which a vector, constant or not, holds only copies. None for any other value.
ir::ValueId splatted_scalar(const ir::Module& module, ir::ValueId value);

}  // namespace sheen::passes

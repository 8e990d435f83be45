#pragma once

#include "base/id.h"

namespace sheen::ir {

using TypeId = Id<struct TypeTag>;
using ValueId = Id<struct ValueTag>;
using BlockId = Id<struct BlockTag>;
using FunctionId = Id<struct FunctionTag>;

}  // namespace sheen::ir

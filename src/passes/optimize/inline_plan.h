#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// What the inliner knows of a function, before it changes anything.
struct FunctionPlan {
    ArenaVector<ir::FunctionId> callees;  ///< One for each call in it.
    uint32_t call_count = 0;              ///< The calls of it.
    uint32_t depth = 0;                   ///< How deep its regions nest.
    bool returns_only_at_end = false;     ///< Its one return ends its body.
    bool may_stop = false;                ///< Some way through it ends without a return.
    bool is_pinned = false;               ///< Something other than a call names it.
    bool is_inlined = false;
};

struct InlinePlan {
    std::span<FunctionPlan> functions;
    std::span<const ir::FunctionId> order;  ///< Callers first. It lacks the functions that recursion reaches.
};

/// Chooses the functions to inline. For speed that is all of them, if the module then stays within a budget that is
/// linear in its size, and else the small ones. For size it is those that leave no more code than their calls take.
InlinePlan plan_inlining(const ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes

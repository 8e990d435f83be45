#pragma once

#include <span>

#include "api/back_end.h"

namespace sheen::api {

/// Turns what only `RelaxedRules` allow into what Vulkan has, in the stages of one program. Descriptors may be left
/// without a binding.
void apply_relaxed_rules(std::span<ir::Module* const> stages, const RelaxedRules& rules,
                         diag::Diagnostics& diagnostics);

/// Gives the blocks that those rules have made their sets, and the bindings that are not left to be chosen.
void place_gathered_blocks(const BackEndStage& stage, const RelaxedRules& rules);

}  // namespace sheen::api

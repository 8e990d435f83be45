#pragma once

#include <span>

#include "diag/diagnostics.h"
#include "ir/module.h"
#include "sheen/options.h"

namespace sheen::api {

/// Turns what only `RelaxedRules` allow into what Vulkan has, in the stages of one program. Descriptors may be left
/// without a binding.
void apply_relaxed_rules(std::span<ir::Module* const> stages, const RelaxedRules& rules,
                         diag::Diagnostics& diagnostics);

}  // namespace sheen::api

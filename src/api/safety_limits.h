#pragma once

#include "diag/diagnostics.h"
#include "front/dialects/language.h"
#include "sheen/options.h"

namespace sheen::api {

/// Reports the first that is unknown or too high.
bool validate_safety_limits(std::span<const SafetyLimit> limits, diag::Diagnostics& diagnostics);

/// They must be valid.
front::SafetyLimits to_safety_limits(std::span<const SafetyLimit> limits);

}  // namespace sheen::api

#pragma once

#include <optional>

#include "sheen/options.h"
#include "write/glsl/target.h"

namespace sheen::api {

constexpr Target last_target = Target::Essl320;

/// None for a target that is no version of GLSL or ESSL.
std::optional<write::GlslTarget> to_glsl_target(Target target);

}  // namespace sheen::api

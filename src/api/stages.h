#pragma once

#include <string_view>

#include "base/stage.h"
#include "sheen/options.h"

namespace sheen::api {

/// Whether `name` ends in the lower-case `ending`, in either case.
bool has_ending(std::string_view name, std::string_view ending);

ShaderStage to_internal(Stage stage);

/// Whether it is one of those that draw, from the vertex or task stage to the fragment stage.
constexpr bool is_graphics(ShaderStage stage) {
    return stage != ShaderStage::Compute && stage < ShaderStage::RayGeneration;
}

}  // namespace sheen::api

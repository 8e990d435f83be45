#pragma once

#include <optional>
#include <string_view>

#include "base/stage.h"
#include "sheen/options.h"

namespace sheen::api {

/// Whether `name` ends in the lower-case `ending`, in either case.
bool has_ending(std::string_view name, std::string_view ending);

/// The stage that a file's ending stands for.
std::optional<ShaderStage> find_stage_by_ending(std::string_view name);

ShaderStage to_internal(Stage stage);

}  // namespace sheen::api

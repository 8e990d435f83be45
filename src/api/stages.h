#pragma once

#include <optional>
#include <string_view>

#include "base/stage.h"
#include "sheen/options.h"

namespace sheen::api {

/// The stage that a file's ending stands for, whether or not sheen can compile it.
std::optional<ShaderStage> find_stage_by_ending(std::string_view name);

/// Whether `stage` is one of the public `Stage`s, which are those that sheen can compile.
bool is_supported(ShaderStage stage);

ShaderStage to_internal(Stage stage);

}  // namespace sheen::api

#pragma once

#include <string>
#include <string_view>

#include "cli/console.h"
#include "sheen/result.h"

// What every verb does with a call's result.

namespace sheen::cli {

/// What diagnostics call the input at `path`.
std::string_view input_name(std::string_view path);

/// Prints the diagnostics for the input `name`.
ExitStatus report(const Result& result, std::string_view name);

/// Writes the module, or else the text.
ExitStatus save(const Result& result, const std::string& path, bool is_in_folder = false);

}  // namespace sheen::cli

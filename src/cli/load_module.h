#pragma once

#include <cstdint>
#include <vector>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// Reads an input that is SPIR-V, or compiles one that is not. Prints whatever goes wrong.
ExitStatus load_module(const CompileSettings& settings, const Input& input, std::vector<uint32_t>& words);

}  // namespace sheen::cli

#pragma once

#include <string>

#include "harness/jobs.h"
#include "harness/variants.h"

// The pinned libshaderc and SPIRV-Tools. They run in this process, because starting glslc takes longer than all else.

namespace sheen::random {

/// What glslc makes of a compute shader, with or without -O. Empty if it fails, and then `log` says why.
execution::Words compile_with_glslc(const std::string& text, const execution::Variant& variant, bool optimizes,
                                    std::string& log);

/// What spirv-val has against a module. Empty if it is valid.
std::string ask_spirv_val(const execution::Words& module, const execution::Variant& variant);

}  // namespace sheen::random

#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "sheen/reflection.h"

namespace sheen::spirv {

/// What the result points to lies in `storage`, and is of no use after an error.
reflection::Module reflect_module(Arena& scratch, Arena& storage, diag::Diagnostics& diagnostics,
                                  std::span<const uint32_t> words, const ReflectOptions& options);

}  // namespace sheen::spirv

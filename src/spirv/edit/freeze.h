#pragma once

#include <cstdint>
#include <vector>

#include "spirv/reflect/constants.h"

namespace sheen::spirv {

enum class Freezing : uint8_t { ThoseSet, All };

/// Writes `module` with specialization constants turned into plain ones, and with every constant folded that depends
/// on no other. The view must have its operands. Reports the lengths and workgroup sizes that fall below one.
///
/// Every constant keeps its id. So no other instruction changes, and no two types become duplicates.
void freeze_constants(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module,
                      const Annotations& annotations, const Constants& constants, Freezing freezing,
                      std::vector<uint32_t>& words);

}  // namespace sheen::spirv

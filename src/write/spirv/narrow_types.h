#pragma once

#include "write/spirv/output.h"

namespace sheen::write {

/// Adds the capabilities for the 8-bit and 16-bit numbers that have been written: one for each class of storage that
/// holds them, and Int8, Int16 or Float16 only if they are more than loaded, stored and converted in width.
void add_narrow_requirements(Output& output);

}  // namespace sheen::write

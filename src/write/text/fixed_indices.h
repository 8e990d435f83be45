#pragma once

#include "write/text/speller.h"

namespace sheen::write::text {

/// In WGSL and HLSL, an index that the compiler knows must be in range, even where it is never reached. So this holds
/// those of an access chain or a dynamic extraction that may not be.
void hold_fixed_indices(Speller& speller, ir::ValueId id);

}  // namespace sheen::write::text

#pragma once

#include "front/check/context.h"

namespace sheen::front::sksl {

/// SkSL's sample masks are a `uint`, and SPIR-V's an array. So each is a plain global, which is read from the input
/// before `main`, or written to the output after it.
Variable* make_sample_mask(Context& context, const Identifier& name, Storage direction);

}  // namespace sheen::front::sksl

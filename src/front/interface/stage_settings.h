#pragma once

#include "front/check/context.h"
#include "front/interface/layout_qualifiers.h"

// The layout qualifiers that speak of the whole stage.

namespace sheen::front {

/// Records those of `settings` that are about the stage. They must agree with earlier ones.
void apply_stage_settings(Context& context, const LayoutSettings& settings);

/// Reports a setting that the stage cannot do without, and fills in the defaults of the others.
void finish_stage_settings(Context& context);

}  // namespace sheen::front

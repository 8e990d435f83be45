#pragma once

#include "ir/module.h"

namespace sheen::passes {

enum class Switches : uint8_t { All, FallingThrough, FallingThroughOrContinuing };

/// Rewrites each `Switch` as a chain of `If`s, or as a row of them in a `Breakable` if a clause falls through or is
/// left early. One that passes values from clause to clause stays.
void replace_switches(ir::Module& module, Switches which = Switches::All);

}  // namespace sheen::passes

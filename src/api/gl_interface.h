#pragma once

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "front/tree/unit.h"
#include "sheen/gl_interface.h"
#include "sheen/options.h"

namespace sheen::api {

/// Describes a unit whose layouts are still the source's. The names in the output are those that `options`
/// lead to. The result does not depend on `scratch`.
reflection::GlInterface describe_gl_interface(Arena& scratch, diag::Diagnostics& diagnostics, const front::Unit& unit,
                                              const CompileOptions& options);

}  // namespace sheen::api

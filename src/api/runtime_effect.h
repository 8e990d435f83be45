#pragma once

#include "base/arena.h"
#include "front/tree/unit.h"
#include "sheen/options.h"
#include "sheen/runtime_effect.h"

namespace sheen::api {

/// The result keeps nothing of `unit` or `scratch`.
reflection::RuntimeEffect describe_runtime_effect(Arena& scratch, const front::Unit& unit,
                                                  const CompileOptions& options);

}  // namespace sheen::api

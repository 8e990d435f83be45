#pragma once

#include <span>

#include "sheen/reflection.h"
#include "spirv/binary/outline.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/resources.h"
#include "spirv/reflect/types.h"
#include "spirv/reflect/usage.h"

namespace sheen::spirv::reflect {

/// Also records each one's uses in `resources`.
std::span<const reflection::EntryPoint> describe_entry_points(Context& context, Types& types, const Outline& outline,
                                                              Usage& usage, Resources& resources);

}  // namespace sheen::spirv::reflect

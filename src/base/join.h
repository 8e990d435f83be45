#pragma once

#include <initializer_list>
#include <string_view>

#include "base/arena.h"

namespace sheen {

/// The parts one after another, in the arena.
std::string_view join(Arena& arena, std::initializer_list<std::string_view> parts);

}  // namespace sheen

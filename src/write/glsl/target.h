#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"

namespace sheen::write {

/// A version of GLSL or ESSL to write.
struct GlslTarget {
    uint16_t version = 450;
    bool is_es = false;
};

/// What the output calls an interface item that the source calls `name`: the same, unless the target reserves it.
/// It depends on nothing else, so stages that are written apart still link.
std::string_view glsl_interface_name(Arena& arena, GlslTarget target, std::string_view name);

/// The same for a member of a struct, or of a block with an instance name, which only a keyword can displace.
std::string_view glsl_member_name(Arena& arena, GlslTarget target, std::string_view name);

}  // namespace sheen::write

#pragma once

#include <span>
#include <string_view>

#include "base/optional_number.h"
#include "spirv/grammar/generated/enums.h"

namespace sheen::ir {

/// A decoration of SPIR-V, with its operand if it has one.
struct Decoration {
    spirv::Decoration kind = {};
    OptionalNumber value;
};

/// What the source says of a variable, a parameter, a specialization constant or a member, beside its type.
struct Declaration {
    std::string_view name;
    std::span<const Decoration> decorations;
};

}  // namespace sheen::ir

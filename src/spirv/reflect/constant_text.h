#pragma once

#include <optional>
#include <string_view>

#include "eval/scalar.h"

namespace sheen::spirv {

/// The value that `text` spells. None if it spells no value of `kind`, or one out of its range.
std::optional<Scalar> parse_constant(ScalarKind kind, std::string_view text);

/// The name of the kind and what values it takes, for a message.
std::string_view describe_values(ScalarKind kind);

}  // namespace sheen::spirv

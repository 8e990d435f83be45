#pragma once

#include <optional>
#include <string_view>

#include "front/check/context.h"
#include "front/preprocess/token.h"

namespace sheen::front {

/// The characters of a string literal, with its escape sequences replaced. Nothing after an error.
std::optional<std::string_view> read_string(Context& context, const Token& literal);

}  // namespace sheen::front

#pragma once

#include <string_view>

namespace sheen::write::msl {

bool is_keyword(std::string_view word);

/// Also the built-in functions that the text may call.
bool is_reserved(std::string_view word);

}  // namespace sheen::write::msl

#pragma once

#include <string_view>

namespace sheen::write::glsl {

/// Whether any version has a use for the word, so that a name that is ours to choose should avoid it.
bool is_reserved_anywhere(std::string_view word);

bool is_builtin_function(std::string_view word);

}  // namespace sheen::write::glsl

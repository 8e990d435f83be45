#pragma once

#include <functional>
#include <string>

namespace sheen::random {

/// Takes statements and definitions out of a generated shader for as long as `still_fails` holds.
std::string reduce(const std::string& text, const std::function<bool(const std::string&)>& still_fails);

}  // namespace sheen::random

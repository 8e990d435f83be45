#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sheen::report {

/// A C++ identifier that is close to `name`, and is no keyword, reserved name or macro of the header's includes.
/// `fallback` stands in for a name without a letter or a digit.
std::string make_identifier(std::string_view name, std::string_view fallback);

/// The identifiers of one C++ scope.
class Scope {
public:
    /// As `make_identifier`, with a number at the end if that one is taken.
    std::string declare(std::string_view name, std::string_view fallback = "unnamed");

private:
    std::unordered_map<std::string, uint32_t> last_numbers_;
};

}  // namespace sheen::report

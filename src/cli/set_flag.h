#pragma once

#include <string_view>
#include <vector>

#include "cli/flags.h"
#include "sheen/specialization.h"

namespace sheen::cli {

constexpr FlagSyntax set_flag_syntax{"--set", "NAME=VALUE",
                                     "A specialization constant's value, by name or by constant_id; repeatable"};

/// Adds the value of one `--set`.
inline Problem add_specialization_value(std::vector<SpecializationValue>& values, std::string_view text) {
    // A name from a module may hold '=', and a value never does.
    const size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size()) {
        return "write NAME=VALUE or ID=VALUE";
    }
    values.emplace_back(std::string(text.substr(0, equals)), text.substr(equals + 1));
    return std::nullopt;
}

}  // namespace sheen::cli

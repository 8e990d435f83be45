#pragma once

#include <span>
#include <string_view>

namespace sheen::front {

/// What `--cap NAME=VALUE` or `--arg NAME=VALUE` says. The name is an identifier; the value is as the user wrote it.
struct HostValue {
    std::string_view name;
    std::string_view value;
};

/// Each list is in the order given, so the last entry of a name counts.
struct HostValues {
    std::span<const HostValue> caps;  ///< The members of `sk_Caps`.
    std::span<const HostValue> args;  ///< The members of `sk_Args`.
};

}  // namespace sheen::front

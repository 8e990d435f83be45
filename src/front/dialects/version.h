#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "diag/diagnostics.h"
#include "front/dialects/language.h"

namespace sheen::front {

/// What `#version` or `-std=` says.
struct Version {
    uint32_t number = 0;
    std::optional<Profile> profile;  ///< Absent where none was written.
};

/// The rules' name in a message: "Vulkan", "WebGL 1".
std::string_view describe(Rules rules);

/// The highest number that a `#version` can have under `rules`.
uint16_t newest_version(Rules rules);

/// The profile called "core", "compatibility" or "es".
std::optional<Profile> find_profile(std::string_view word);

/// Reads the value of `-std=`: "450", "450core", "310es". Absent if the language has no such version.
std::optional<Version> parse_version(std::string_view text);

/// Gives `language` its version and profile. Where that version does not exist, or the language's rules do not
/// allow it, reports why and returns false. A number of zero stands for a source without `#version`.
bool set_version(Language& language, Version version, diag::Diagnostics& diagnostics, Span span);

/// Whether the version and the enabled extensions of `language` have its stage. If not, reports what it needs.
/// The error points at the `version`, or at the start of the `code` where an `#extension` line before it would do.
bool require_stage(const Language& language, diag::Diagnostics& diagnostics, Span version, Span code);

/// What `#line N` adds to N for the line after it: before GLSL 3.30, N was the number of the directive's own line.
constexpr uint32_t line_directive_offset(const Language& language) {
    return !language.is_es() && language.version < 330 ? 1 : 0;
}

}  // namespace sheen::front

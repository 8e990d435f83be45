#pragma once

#include <cstdint>
#include <string_view>

#include "write/glsl/context.h"

namespace sheen::write::glsl {

enum class Feature : uint8_t {
#define SHEEN_FEATURE(name, ...) name,
#include "write/glsl/features.def"
#undef SHEEN_FEATURE
    Count,
};

inline bool is_essl100(GlslTarget target) {
    return target.version == 100;
}

/// Whether the version has the feature without an extension.
bool is_core(GlslTarget target, Feature feature);

/// Whether it has it with or without one.
bool is_available(GlslTarget target, Feature feature);

/// Notes the extension that a feature needs, or reports at `Context::span` that the target lacks it. `user` is the
/// built-in or the word that needs the feature, if there is one.
void require(Context& context, Feature feature, std::string_view user = {});

/// Reports at `Context::span` what no version has. Each thing is reported once.
[[gnu::cold]] void refuse(Context& context, std::string_view what);

/// `#version`, the `#extension` lines for all that was required, and the default precisions.
void write_header(const Context& context, text::Output& out);

}  // namespace sheen::write::glsl

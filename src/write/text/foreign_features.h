#pragma once

#include <span>
#include <string_view>

#include "ir/module.h"

namespace sheen::write::text {

struct Fault {
    Span span;
    std::string_view feature;
};

/// Each use of what no writer of text has.
std::span<const Fault> find_foreign_features(const ir::Module& module, Arena& arena);

/// What a refusal calls them.
std::string_view describe(Arena& arena, spirv::BuiltIn builtin);
std::string_view describe(Arena& arena, spirv::ExecutionMode mode);

}  // namespace sheen::write::text

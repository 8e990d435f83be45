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

/// `gl_WorkGroupSize`, where it is made of specialization constants. Otherwise none.
ir::ValueId find_workgroup_size(const ir::Module& module);

}  // namespace sheen::write::text

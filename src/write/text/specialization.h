#pragma once

#include <cstdint>
#include <span>

#include "ir/module.h"

namespace sheen::write::text {

struct Specialization {
    uint64_t id = 0;  ///< A constant without one gets a number that no other has.
    ir::ValueId constant;
};

/// The specialization constants by their ids. Of those that share one, the first with a name leads, or else the first.
std::span<const Specialization> list_specializations(const ir::Module& module, Arena& arena);

/// `gl_WorkGroupSize`, where it is made of specialization constants. Otherwise none.
ir::ValueId find_workgroup_size(const ir::Module& module);

}  // namespace sheen::write::text

#pragma once

#include "ir/module.h"

namespace sheen::passes {

constexpr std::string_view host_block_name = "SheenBuiltins";

struct HostBuiltins {
    bool has_bases = false;
    bool lacks_workgroup_count = false;
    /// The target counts vertices and instances from zero. Their bases are added if the code reads a base.
    bool counts_from_zero = false;
    bool adds_bases = false;  ///< They are added in any case.
};

/// Has the host give, in a uniform block, the built-in inputs that the target lacks. The block holds a `uvec3` with the
/// number of workgroups, or two `int`s: the base vertex and the base instance. It has no binding.
void take_builtins_from_host(ir::Module& module, const HostBuiltins& target);

}  // namespace sheen::passes

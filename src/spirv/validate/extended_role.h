#pragma once

#include <optional>

#include "spirv/binary/module_view.h"
#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::validate {

/// What decides where an extended instruction may stand, and what it may name.
struct ExtendedRole {
    bool is_non_semantic = false;
    bool is_debug = false;        ///< Of one of the sets of debug information.
    bool is_local_debug = false;  ///< Debug information about the code around it, rather than a declaration.

    bool is_semantic() const {
        return !is_non_semantic && !is_debug;
    }
};

/// Tells instructions' roles, and looks a set's name up only when the set changes.
class ExtendedRoles {
public:
    explicit ExtendedRoles(const ModuleView& module) : module_(module) {}

    /// A core instruction is semantic.
    ExtendedRole of(const Instruction& instruction) {
        return is_extended_instruction(instruction.op) ? of_extended(instruction) : ExtendedRole();
    }

private:
    ExtendedRole of_extended(const Instruction& instruction);

    const ModuleView& module_;
    ResultId import_ = 0;
    std::optional<ExtendedSet> set_;
    bool is_non_semantic_ = false;
};

}  // namespace sheen::spirv::validate

#pragma once

#include "base/arena_vector.h"
#include "ir/module.h"

namespace sheen::passes {

/// Puts private variables in the place of inputs and outputs, in one walk for any number of them.
class PrivateCopies {
public:
    explicit PrivateCopies(ir::Module& module) : module_(module) {}

    /// Returns the private variable, which the code does not use yet. `variable` may be removed at once.
    ir::ValueId add(ir::ValueId variable);

    /// Makes all the code that there is by now use the private variables.
    void redirect_code();

private:
    struct Copy {
        ir::ValueId original;
        ir::ValueId variable;
    };

    ir::Module& module_;
    ArenaVector<Copy> copies_;
};

/// Makes the code use a new private variable in the place of one input or output, and returns that.
ir::ValueId make_private(ir::Module& module, ir::ValueId variable);

}  // namespace sheen::passes

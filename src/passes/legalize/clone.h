#pragma once

#include <cstdint>

#include "base/arena_vector.h"
#include "ir/builder.h"

namespace sheen::passes {

/// Copies code, with its flags, names, spans and inline decorations. A copy uses the latest copies of its operands, and
/// the operands themselves where they have none. So a jump to a region that was not copied still names that region.
class Cloner {
public:
    Cloner(ir::Module& module, Arena& arena);

    /// Forgets every copy, in constant time.
    void reset();

    /// Makes later copies use `replacement` where the source uses `original`.
    void substitute(ir::ValueId original, ir::ValueId replacement);

    /// What stands for a value in the copies. It looks through aliases that have no copy.
    ir::ValueId copy_of(ir::ValueId original) const;

    /// Copies an instruction, and whatever a region holds.
    ir::ValueId clone(ir::ValueId id, ir::Position position);

    /// Copies the instructions from `first` up to `end`, or to the end of their block. `position` is not among them.
    void clone_range(ir::ValueId first, ir::ValueId end, ir::Position position);

    /// A new block that belongs to no region yet.
    ir::BlockId clone_block(ir::BlockId block);

private:
    struct Copy {
        ir::ValueId value;
        uint32_t generation = 0;
    };

    struct DecoratedValue {
        uint32_t value = 0;
        uint32_t decoration = 0;  ///< Its place in `Module::inline_decorations`.
    };

    void copy_inline_decorations(ir::ValueId original, ir::ValueId copy);

    ir::Module& module_;
    Arena& arena_;
    std::span<Copy> copies_;                 ///< By value.
    ArenaVector<DecoratedValue> decorated_;  ///< In the order of the values.
    uint32_t generation_ = 1;
};

}  // namespace sheen::passes

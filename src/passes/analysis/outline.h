#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "ir/module.h"

namespace sheen::passes {

/// A place that jumps lead to: the start of a block of a loop or a switch, or the end of a region.
struct Join {
    ir::ValueId region;
    ir::BlockId block;  ///< Where its `Parameter`s or `Result`s stand.
    uint32_t position = 0;
    bool is_exit = false;
    /// The jumps that lead here. A switch without a default is itself one of those to its end.
    ArenaVector<ir::ValueId> edges;
};

/// The positions from `start` up to `end`.
struct Stretch {
    uint32_t start = 0;
    uint32_t end = 0;
};

struct BlockOutline {
    ir::ValueId region;  ///< None for a function's body.
    Stretch visible;     ///< Where its values may be used. It starts before the first instruction.
    Stretch inflow;      ///< The other code of the region that may have run since `before` started.
    ir::BlockId before;  ///< Of a loop's body or step: the block that leads to it. Else the region's start counts.
    Join* entry = nullptr;
};

/// Numbers the code of every function in the order of the text, so that a question of dominance is a comparison.
class Outline {
public:
    Outline(const ir::Module& module, Arena& arena);

    /// Zero for a value that stands in no function's body, or that is newer than the outline.
    uint32_t position(ir::ValueId id) const {
        return id.index() < positions_.size() ? positions_[id.index()] : 0;
    }

    uint32_t position_count() const {
        return clock_ + 1;
    }

    const BlockOutline& operator[](ir::BlockId block) const {
        return blocks_[block.index()];
    }

    Join& exit_of(ir::ValueId region) const {
        return *exits_[region.index()];
    }

    /// Whether what stands at `position` in `block` may be used at `use`.
    bool reaches(ir::BlockId block, uint32_t position, uint32_t use) const {
        return position < use && use < blocks_[block.index()].visible.end;
    }

    bool is_visible(ir::ValueId value, uint32_t use) const {
        return position(value) == 0 || reaches(module_[value].block, position(value), use);
    }

private:
    void visit_block(ir::BlockId block, ir::ValueId region);
    void visit_loop(ir::ValueId loop);
    void visit_switch(ir::ValueId region);
    Join* add_entry(ir::BlockId block, ir::ValueId region);

    const ir::Module& module_;
    Arena& arena_;
    std::span<uint32_t> positions_;
    std::span<BlockOutline> blocks_;
    std::span<Join*> exits_;  ///< By region.
    std::span<Join*> nexts_;  ///< By region: where a `Next` leads from the block that is being visited.
    uint32_t clock_ = 0;
};

}  // namespace sheen::passes

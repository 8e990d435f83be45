#pragma once

#include <cstdint>
#include <span>

#include "passes/optimize/simplify/simplifier.h"

namespace sheen::passes::simplification {

/// Replaces each `Result`, and each `Parameter` of a loop, to which every jump passes the same value. A sweep tells it
/// of the blocks and the jumps in the order of the text.
class JumpValues {
public:
    explicit JumpValues(Simplifier& simplifier);

    /// From now on the block's values are visible, or no longer are.
    void open(ir::BlockId block) {
        is_open_[block.index()] = true;
    }

    void close(ir::BlockId block) {
        is_open_[block.index()] = false;
    }

    void begin_region(ir::ValueId region);

    /// Says where a `Next` of this loop goes from now on.
    void set_next(ir::ValueId loop, ir::LoopPart part);

    void record(ir::ValueId jump);

    /// Every jump to them must have been recorded, and only the blocks that are visible from there be open.
    void settle_parameters(ir::ValueId loop, ir::LoopPart part);
    void settle_results(ir::ValueId region);

    bool has_changed() const {
        return has_changed_;
    }

private:
    struct Edge {
        ir::ValueId jump;
        const Edge* next = nullptr;
    };

    struct Region {
        const Edge* exits = nullptr;
        const Edge* entries[ir::LoopControl] = {};
        ir::LoopPart next = ir::LoopInit;
    };

    /// The results of a region or the parameters of a block, with the jumps to them.
    struct Target {
        ir::Native kind;
        const Edge* edges;
        std::span<const ir::ValueId> receivers;
    };

    Region& region_of(ir::ValueId region) const;
    void settle(ir::ValueId first, ir::Native kind, const Edge* edges);
    size_t first_value(const Target& target, ir::ValueId jump) const;
    ir::ValueId only_value(const Target& target, size_t position) const;
    void drop_values(const Target& target);

    Simplifier& simplifier_;
    ir::Module& module_;
    std::span<bool> is_open_;     ///< By block.
    std::span<Region*> regions_;  ///< By the region's last block.
    bool has_changed_ = false;
};

}  // namespace sheen::passes::simplification

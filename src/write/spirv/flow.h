#pragma once

#include <cstddef>
#include <cstdint>

#include "write/spirv/output.h"

namespace sheen::write {

/// The labels of one function and the branches between them. The values that jumps pass become phis.
class Flow {
public:
    explicit Flow(Output& output);

    /// Targets get consecutive ids.
    TargetId add_target(ir::ValueId receiver);

    /// Adds the target that follows a region.
    TargetId open_region(ir::ValueId region);

    TargetId merge_of(ir::ValueId region) const {
        return TargetId(memory_.value_ids[region.index()]);
    }

    TargetId next_of(ir::ValueId region) const {
        return memory_.targets[merge_of(region).index()].next;
    }

    void set_next(ir::ValueId region, TargetId next) {
        memory_.targets[merge_of(region).index()].next = next;
    }

    uint32_t label(TargetId target) const {
        return memory_.targets[target.index()].label;
    }

    uint32_t current_label() const {
        return current_label_;
    }

    bool is_linked(TargetId target) const {
        return memory_.targets[target.index()].is_linked;
    }

    size_t receiver_count(TargetId target) const;

    /// Records a branch from the current block, and returns the label that it goes to.
    uint32_t link(TargetId target, ir::Operands values);

    void begin_block(uint32_t label);

    /// Begins a block that every branch to it has been linked to.
    void begin_block(TargetId target);

    /// Begins a loop's header, whose back edge is yet to come. `close_header` takes what this returns, once it has.
    size_t begin_header(TargetId target);
    void close_header(TargetId target, size_t phis);

    /// The same for a back edge that is never taken, whose branch it writes.
    void close_idle_header(TargetId target, size_t phis);

private:
    /// The id that every jump passes at this position, or else 0. It dominates the block, so no phi is needed.
    uint32_t only_input(const Target& target, size_t position);

    void write_phis(const Target& target, bool awaits_back_edge);

    Output& output_;
    SpirvMemory& memory_;
    uint32_t current_label_ = 0;
};

}  // namespace sheen::write

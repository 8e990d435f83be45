#pragma once

#include <optional>
#include <span>

#include "base/arena_vector.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {

inline bool is_region(ir::Opcode opcode) {
    return opcode.as_native() >= ir::Native::If && opcode.as_native() <= ir::Native::Breakable;
}

inline bool is_any_jump(ir::Opcode opcode) {
    return opcode.as_native() >= ir::Native::Exit && opcode.as_native() <= ir::Native::NextIf;
}

inline bool may_have_regions(const ir::Module& module) {
    return module.may_have({ir::Native::If, ir::Native::Switch, ir::Native::Loop, ir::Native::Breakable});
}

/// Whether a `Switch` has a `default` label.
bool has_default(const ir::Module& module, ir::ValueId region);

/// A place where control flow meets: after a region, or at the start of a loop's block.
struct Junction {
    std::span<const ir::ValueId> receivers;  ///< Its `Result`s or `Parameter`s.
    std::span<const ir::ValueId> jumps;      ///< Those that lead there.
    bool is_after_region = false;
};

/// Changes regions, and keeps track of the region of each block and of the jumps that name each region. So regions and
/// jumps must be made through it, or be given to `adopt`. A jump never changes its region: it is replaced.
class RegionEditor : public Rewriter {
public:
    RegionEditor(ir::Module& target, Arena& arena);

    /// Learns of the regions and the jumps in a new block.
    void adopt(ir::BlockId block, ir::ValueId owner);

    /// Visits the regions in a block, each after those in it. `visit` may change the region and what follows it.
    template <typename Visit>
    void visit_regions(ir::BlockId block, const Visit& visit) {
        for (ir::ValueId id = module[block].first; id && module[id].block;) {
            if (!is_region(module[id].opcode)) {
                id = module[id].next;
                continue;
            }
            const ir::ValueId next = after_results(id);
            for (const ir::Operand& part : module[id].operands) {
                if (part.kind == ir::OperandKind::Block) {
                    visit_regions(part.block(), visit);
                }
            }
            visit(id);
            id = next;
        }
    }

    /// None for a function's own blocks and for the globals.
    ir::ValueId owner_of(ir::BlockId block) const {
        return block.index() < owners_.size() ? owners_[block.index()] : ir::ValueId();
    }

    /// The block of `region` that holds `id` at any depth. None if `id` is outside.
    ir::BlockId block_around(ir::ValueId id, ir::ValueId region) const;

    ir::BlockId block_of(ir::ValueId region, size_t place) const {
        return module[region].operands[place].block();
    }

    /// The span holds until the next call for the same region.
    std::span<const ir::ValueId> jumps_to(ir::ValueId region);

    /// Whether control can go on after the region.
    bool is_left(ir::ValueId region);

    /// Whether each jump that names the region is the terminator of one of the region's own blocks.
    bool is_left_only_at_ends(ir::ValueId region);

    /// Whether an `If` is left at the ends of both of its blocks, and nowhere else.
    bool is_diamond(ir::ValueId region);

    /// The first instruction after a region and its results.
    ir::ValueId after_results(ir::ValueId region) const;

    std::span<const ir::ValueId> results_of(ir::ValueId region);
    std::span<const ir::ValueId> parameters_of(ir::BlockId block);

    Junction junction_after(ir::ValueId region);
    Junction junction_before(ir::ValueId loop, ir::LoopPart part);

    /// What one of the junction's jumps passes to its receivers.
    std::span<ir::Operand> values_for(const Junction& junction, ir::ValueId jump) const;

    /// Takes out of the junction's jumps the values for the receivers that have been removed.
    void drop_removed_receivers(const Junction& junction);

    /// Follows aliases.
    ir::ValueId resolved(ir::ValueId value) const;
    void resolve_operands(ir::ValueId id);

    /// Makes `value` fit to be used in place of `id`, and returns it.
    ir::ValueId standing_for(ir::ValueId id, ir::ValueId value);

    /// Removes an instruction, whose uses become uses of `value`.
    void forward(ir::ValueId id, ir::ValueId value);
    void forward(std::span<const ir::ValueId> receivers, ir::Operands values);

    ir::BlockId add_block_to(ir::ValueId region);
    void set_owner(ir::BlockId block, ir::ValueId owner);

    /// These add at the builder's position.
    ir::ValueId add_jump(ir::Native kind, ir::ValueId region, ir::Operands values = {});
    ir::Operands add_results_like(std::span<const ir::ValueId> receivers);

    /// Replaces the last `count` operands of a jump.
    void replace_last_values(ir::ValueId jump, size_t count, ir::Operands values);

    void replace_jump(ir::ValueId jump, ir::Native kind, ir::ValueId region, ir::Operands values);

    /// Makes a `NextIf` the `Next` or the `Exit` that it is if its condition has this value.
    void decide_test(ir::ValueId jump, bool holds, size_t parameter_count);

    /// Makes a region a `Breakable` of one block. Its other blocks must be empty, or have been given away.
    void make_breakable(ir::ValueId region, ir::BlockId block);

    /// These remove whatever a region holds too.
    void erase(ir::ValueId id);
    void erase_from(ir::ValueId first);

    /// Moves the instructions from `first` up to `end`, or to the end of their block, to the builder's position.
    void move_here(ir::ValueId first, ir::ValueId end = {});

    /// Moves a block of a loop or a switch to the builder's position, so that going on to the next block, which has
    /// `parameters`, is running into what follows. Returns the values for those, or nothing if the block never goes on.
    std::optional<ir::Operands> chain_block(ir::BlockId block, ir::ValueId region,
                                            std::span<const ir::ValueId> parameters);

    /// Puts a `Breakable`'s code in its place, if nothing leaves it early. Returns whether it did.
    bool dissolve(ir::ValueId breakable);

    Arena& scratch;

private:
    void note_jump(ir::ValueId jump);
    void split_test(ir::ValueId jump, size_t parameter_count);
    std::span<const ir::ValueId> run_from(ir::ValueId first, ir::Native kind);
    ArenaVector<ir::ValueId>& list_of(ir::ValueId region);

    ArenaVector<ir::ValueId> owners_;             ///< By block.
    std::span<ArenaVector<ir::ValueId>*> jumps_;  ///< By region. Some of the jumps may have been removed.
};

}  // namespace sheen::passes

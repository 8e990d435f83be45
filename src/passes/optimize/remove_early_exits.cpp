#include "passes/optimize/remove_early_exits.h"

#include <algorithm>

#include "passes/optimize/region_editor.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// Each early exit nests the code after it one level deeper.
constexpr unsigned deepest_nesting = 16;

/// Passing results on takes time in the square of their number.
constexpr size_t most_results = 64;

class ExitRemover : RegionEditor {
public:
    ExitRemover(ir::Module& target, OptimizeContext& context)
        : RegionEditor(target, context.scratch),
          options_(context.options),
          holds_exit_of_(scratch.make_array<ValueId>(target.value_count())) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_regions(module[ir::FunctionId(index)].body, [&](ValueId id) {
                if (module[id].opcode == Native::Breakable) {
                    visit_breakable(id);
                }
            });
        }
        return has_changed_;
    }

private:
    void visit_breakable(ValueId id) {
        breakable_ = id;
        for (const ValueId jump : jumps_to(id)) {
            ValueId region = owner_of(module[jump].block);
            for (; region != id && !holds_exit(region); region = owner_of(module[region].block)) {
                holds_exit_of_[region.index()] = id;
            }
        }
        if (can_narrow(module[block_of(id, 0)].first, false, 0)) {
            narrow(block_of(id, 0));
            dissolve(id);
            has_changed_ = true;
        }
    }

    bool holds_exit(ValueId id) const {
        return id.index() < holds_exit_of_.size() && holds_exit_of_[id.index()] == breakable_;
    }

    /// The first region from `id` on that holds an exit of the breakable block.
    ValueId find_holder(ValueId id) const {
        while (id && !holds_exit(id)) {
            id = module[id].next;
        }
        return id;
    }

    /// Whether nothing runs between the end of a region and that of the breakable block. `owner_is_last` says the same
    /// of the `If` that the region stands in.
    bool is_last(ValueId region, bool owner_is_last) {
        const ValueId next = after_results(region);
        if (module[next].opcode != Native::Exit) {
            return module[next].opcode == Op::Unreachable && !is_left(region);
        }
        const ValueId target = operand(next, 0);
        return target == breakable_ || (owner_is_last && target == owner_of(module[region].block));
    }

    /// Whether a region that is last can be left in place of the breakable block, from any depth.
    bool can_take_exits(ValueId region) {
        if (module[region].opcode == Native::Loop) {
            return !options_.keeps_counted_loops;
        }
        return module[region].opcode != Native::Switch || has_default(module, region) || results_of(breakable_).empty();
    }

    /// Whether `narrow` can do its work from `first` on.
    bool can_narrow(ValueId first, bool owner_is_last, unsigned depth) {
        const ValueId region = find_holder(first);
        if (!region) {
            return true;
        }
        if (depth == deepest_nesting || results_of(region).size() > most_results) {
            return false;
        }
        const bool region_is_last = is_last(region, owner_is_last);
        if (module[region].opcode != Native::If) {
            return region_is_last && can_take_exits(region);
        }
        if (!is_left_only_at_ends(region) || (!region_is_last && jumps_to(region).size() != 1)) {
            return false;
        }
        return can_narrow(module[block_of(region, 1)].first, region_is_last, depth + 1) &&
               can_narrow(module[block_of(region, 2)].first, region_is_last, depth + 1) &&
               (region_is_last || can_narrow(module[region].next, owner_is_last, depth + 1));
    }

    /// Leaves the block's terminator as its only exit of the breakable block.
    void narrow(BlockId block) {
        const ValueId region = find_holder(module[block].first);
        if (!region) {
            return;
        }
        if (module[region].opcode == Native::If) {
            narrow_if(region);
        } else {
            narrow_other(region);
        }
        erase_from(module[region].next);
        go_after(region);
        add_jump(Native::Exit, breakable_, add_results_like(results_of(breakable_)));
    }

    void narrow_if(ValueId region) {
        const Junction junction = junction_after(region);
        if (is_last(region, false)) {
            for (const ValueId jump : junction.jumps) {
                replace_jump(jump, Native::Exit, breakable_, values_passed_on(region, junction, jump));
            }
        } else {
            const ValueId jump = junction.jumps[0];
            forward(junction.receivers, values_for(junction, jump));
            position = {module[jump].block};
            module.remove(jump);
            move_here(module[region].next);
        }
        for (const BlockId side : {block_of(region, 1), block_of(region, 2)}) {
            narrow(side);
            const ValueId last = module[side].last;
            if (module[last].opcode == Native::Exit && operand(last, 0) == breakable_) {
                replace_jump(last, Native::Exit, region, module[last].operands.subspan(1));
            }
        }
    }

    void narrow_other(ValueId region) {
        const Junction junction = junction_after(region);
        for (const ValueId jump : junction.jumps) {
            replace_last_values(jump, junction.receivers.size(), values_passed_on(region, junction, jump));
        }
        for (const ValueId jump : scratch.copy(jumps_to(breakable_))) {
            if (block_around(jump, region)) {
                replace_jump(jump, Native::Exit, region, module[jump].operands.subspan(1));
            }
        }
    }

    /// What the breakable block is left with when a region that is last is left by `jump`.
    ir::Operands values_passed_on(ValueId region, const Junction& junction, ValueId jump) {
        const std::span<ir::Operand> values = scratch.copy(module[after_results(region)].operands.subspan(1));
        for (ir::Operand& value : values) {
            const auto result = std::ranges::find(junction.receivers, resolved(value.value()));
            if (result != junction.receivers.end()) {
                value = values_for(junction, jump)[static_cast<size_t>(result - junction.receivers.begin())];
            }
        }
        return values;
    }

    const OptimizeOptions& options_;
    std::span<ValueId> holds_exit_of_;  ///< By region: the last breakable block that was found to be left from it.
    ValueId breakable_;
    bool has_changed_ = false;
};

}  // namespace

bool remove_early_exits(ir::Module& module, OptimizeContext& context) {
    return may_have_regions(module) && ExitRemover(module, context).run();
}

}  // namespace sheen::passes

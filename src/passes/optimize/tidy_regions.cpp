#include "passes/optimize/tidy_regions.h"

#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/optimize/region_editor.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A run of `If`s that join gathers all of their results, which takes time in the square of their number.
constexpr size_t most_joined_results = 32;

/// Of a value that is either of two.
ir::Flags merged_flags(ir::Flags first, ir::Flags second) {
    return (first & second & ir::Flags{ir::Flag::Relaxed}) | ((first | second) & ir::Flags{ir::Flag::NonUniform});
}

class Tidier : RegionEditor {
public:
    Tidier(ir::Module& target, OptimizeContext& context)
        : RegionEditor(target, context.scratch), options_(context.options) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_regions(module[ir::FunctionId(index)].body, [&](ValueId id) { tidy(id); });
        }
        return has_changed_;
    }

private:
    void tidy(ValueId id) {
        if (module[id].opcode == Native::If) {
            join_previous(id);
            remove_trailing_jump(id);
            hoist_only_way(id);
        } else if (module[id].opcode == Native::Switch) {
            tidy_switch(id);
        } else if (module[id].opcode == Native::Loop && !options_.is_for_text) {
            make_test(id);
        }
    }

    /// Whether a block is just an `Exit` of the region, without values.
    bool only_leaves(BlockId block, ValueId region) const {
        const ValueId first = module[block].first;
        return is_jump(module, first, Native::Exit, region) && module[first].operands.size() == 1;
    }

    bool have_same_target(ValueId jump, ValueId other) const {
        const ir::Opcode opcode = module[jump].opcode;
        if (opcode == Native::Exit || opcode == Native::Next) {
            return is_jump(module, other, opcode.as_native(), operand(jump, 0));
        }
        return opcode == Op::Return && module[other].opcode == Op::Return;
    }

    /// Makes a diamond of an `If` with a side that jumps to where control goes right after the `If` anyway.
    void remove_trailing_jump(ValueId id) {
        const ValueId following = module[id].next;
        if (jumps_to(id).size() != 1 || !is_left_only_at_ends(id)) {
            return;
        }
        const ValueId exit = jumps_to(id)[0];
        const ValueId trailing = module[block_of(id, module[exit].block == block_of(id, 1) ? 2 : 1)].last;
        if (!have_same_target(following, trailing)) {
            return;
        }
        const size_t count = module[following].opcode == Op::Return ? 0 : module[following].operands.size() - 1;
        const std::span<ir::Operand> values = module[following].operands.last(count);
        replace_last_values(exit, 0, values);
        replace_jump(trailing, Native::Exit, id, module[trailing].operands.last(count));
        go_before(following);
        for (size_t index = 0; index < count; ++index) {
            const ValueId usual = resolved(values[index].value());
            const ValueId other = resolved(operand(trailing, index + 1));
            values[index] = emit(Native::Result, type_of(usual));
            module[values[index].value()].flags = merged_flags(module[usual].flags, module[other].flags);
        }
        has_changed_ = true;
    }

    void hoist_only_way(ValueId id) {
        if (jumps_to(id).size() != 1 || !is_left_only_at_ends(id)) {
            return;
        }
        const ValueId exit = jumps_to(id)[0];
        const BlockId side = module[exit].block;
        if (only_leaves(side, id)) {
            return;
        }
        forward(results_of(id), module[exit].operands.subspan(1));
        replace_last_values(exit, module[exit].operands.size() - 1, {});
        go_after(id);
        move_here(module[side].first, exit);
        has_changed_ = true;
    }

    /// The value of a bool after one side of the diamond `previous`, where that side decides it.
    std::optional<bool> outcome_after(ValueId previous, bool side, ValueId value) {
        const std::span<const ValueId> results = results_of(previous);
        if (const auto result = std::ranges::find(results, value); result != results.end()) {
            const ValueId exit = module[block_of(previous, side ? 1 : 2)].last;
            value = resolved(operand(exit, 1 + static_cast<size_t>(result - results.begin())));
        }
        if (value == resolved(operand(previous, 0))) {
            return side;
        }
        return module.is_constant(value) ? std::optional(module.scalar(value).as_bool()) : std::nullopt;
    }

    void join_previous(ValueId id) {
        ValueId previous = module[id].previous;
        size_t result_count = 0;
        for (; previous && module[previous].opcode == Native::Result; previous = module[previous].previous) {
            ++result_count;
        }
        if (!previous || result_count > most_joined_results || !is_diamond(previous) ||
            module[previous].flags != module[id].flags) {
            return;
        }
        const ValueId condition = resolved(operand(id, 0));
        const std::optional<bool> after_true = outcome_after(previous, true, condition);
        const std::optional<bool> after_false = outcome_after(previous, false, condition);
        if (!after_true || !after_false || *after_true == *after_false) {
            return;
        }
        const BlockId second_sides[] = {block_of(id, *after_true ? 1 : 2), block_of(id, *after_true ? 2 : 1)};
        const std::span<const ValueId> results = results_of(previous);
        for (size_t side = 0; side < 2; ++side) {
            join_sides(block_of(previous, side + 1), second_sides[side], results, id);
        }
        become(id, Native::If, module[previous].operands);
        position = {module[id].block, after_results(id)};
        move_here(module[previous].next, id);
        module.remove(previous);
        has_changed_ = true;
    }

    /// Appends `second`, a side of `region`, to `first`, which passes values to `results`. The region takes both over.
    void join_sides(BlockId first, BlockId second, std::span<const ValueId> results, ValueId region) {
        const ValueId exit = module[first].last;
        const ir::Operands values = module[exit].operands.subspan(1);
        if (!results.empty()) {
            walk(module, second, [&](ValueId id) {
                substitute(id, results, values);
                if (is_jump(module, id, Native::Exit, region)) {
                    replace_last_values(id, 0, values);
                }
            });
        }
        module.remove(exit);
        position = {first};
        move_here(module[second].first);
        set_owner(first, region);
    }

    void substitute(ValueId id, std::span<const ValueId> results, ir::Operands values) {
        for (ir::Operand& use : module[id].operands) {
            const auto result = use.is_value() ? std::ranges::find(results, resolved(use.value())) : results.end();
            if (result != results.end()) {
                use = values[static_cast<size_t>(result - results.begin())];
            }
        }
    }

    bool falls_through(BlockId clause, ValueId region) const {
        bool is_found = false;
        walk(module, clause, [&](ValueId id) { is_found = is_found || is_jump(module, id, Native::Next, region); });
        return is_found;
    }

    /// Gives the labels of each clause that only falls through to the next.
    void merge_clauses(ValueId id) {
        const std::span<ir::Operand> operands = module[id].operands;
        size_t kept = 0;
        for (const ir::Operand part : operands) {
            if (part.kind == ir::OperandKind::Block && is_jump(module, module[part.block()].first, Native::Next, id)) {
                erase_from(module[part.block()].first);
                has_changed_ = true;
            } else {
                operands[kept] = part;
                ++kept;
            }
        }
        module[id].operands = operands.first(kept);
    }

    /// Whether a selector that no label names only leaves the switch.
    bool does_nothing_by_default(ValueId id) const {
        bool is_default = false;
        BlockId previous;
        for (const ir::Operand& part : module[id].operands) {
            is_default = is_default || part.kind == ir::OperandKind::Literal;
            if (part.kind != ir::OperandKind::Block) {
                continue;
            }
            if (is_default) {
                return only_leaves(part.block(), id) && !(previous && falls_through(previous, id));
            }
            previous = part.block();
        }
        return true;
    }

    /// Removes the clauses that only leave, with their labels.
    void remove_empty_clauses(ValueId id) {
        const std::span<ir::Operand> operands = module[id].operands;
        size_t kept = 1;
        size_t first_label = 1;
        BlockId previous;
        for (const ir::Operand part : operands.subspan(1)) {
            operands[kept] = part;
            ++kept;
            if (part.kind != ir::OperandKind::Block) {
                continue;
            }
            if (only_leaves(part.block(), id) && !(previous && falls_through(previous, id))) {
                erase_from(module[part.block()].first);
                kept = first_label;
                previous = {};
                has_changed_ = true;
            } else {
                first_label = kept;
                previous = part.block();
            }
        }
        module[id].operands = operands.first(kept);
    }

    void tidy_switch(ValueId id) {
        merge_clauses(id);
        if (does_nothing_by_default(id)) {
            remove_empty_clauses(id);
        }
        const ir::Operands operands = module[id].operands;
        const auto clause_count = std::ranges::count(operands, ir::OperandKind::Block, &ir::Operand::kind);
        if (clause_count == 0) {
            module.remove(id);
            has_changed_ = true;
        } else if (clause_count == 1 && has_default(module, id)) {
            make_breakable(id, operands.back().block());
            has_changed_ = true;
        }
    }

    void make_test(ValueId loop) {
        const ValueId jump = module[block_of(loop, ir::LoopCondition)].last;
        const BlockId body = block_of(loop, ir::LoopBody);
        if (!is_jump(module, jump, Native::Next, loop) || module[jump].operands.size() != 1 ||
            junction_before(loop, ir::LoopBody).jumps.size() != 1) {
            return;
        }
        ValueId test = module[body].first;
        while (test && !is_region(module[test].opcode)) {
            test = module[test].next;
        }
        if (!test || module[test].opcode != Native::If || !module[test].flags.empty()) {
            return;
        }
        const bool stays_if = only_leaves(block_of(test, 1), test);
        const ValueId exit = module[block_of(test, stays_if ? 2 : 1)].first;
        if (!only_leaves(block_of(test, stays_if ? 1 : 2), test) || !is_jump(module, exit, Native::Exit, loop)) {
            return;
        }
        go_before(jump);
        move_here(module[body].first, test);
        span = module.span(test);
        const ValueId condition = operand(test, 0);
        const std::span<ir::Operand> values = scratch.copy(module[exit].operands);
        values[0] = stays_if ? condition : emit(Op::LogicalNot, type_of(condition), {condition});
        replace_jump(jump, Native::NextIf, loop, values);
        erase(test);
        has_changed_ = true;
    }

    const OptimizeOptions& options_;
    bool has_changed_ = false;
};

}  // namespace

bool tidy_regions(ir::Module& module, OptimizeContext& context) {
    return may_have_regions(module) && Tidier(module, context).run();
}

}  // namespace sheen::passes

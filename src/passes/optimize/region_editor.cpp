#include "passes/optimize/region_editor.h"

#include <algorithm>

#include "passes/analysis/walk.h"

namespace sheen::passes {

using ir::BlockId;
using ir::Native;
using ir::ValueId;

bool has_default(const ir::Module& module, ValueId region) {
    return std::ranges::any_of(module[region].operands,
                               [](const ir::Operand& operand) { return operand.kind == ir::OperandKind::Literal; });
}

RegionEditor::RegionEditor(ir::Module& target, Arena& arena)
    : Rewriter(target), scratch(arena), jumps_(arena.make_array<ArenaVector<ValueId>*>(target.value_count())) {
    owners_.reserve(scratch, module.block_count());
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        adopt(module[ir::FunctionId(index)].body, {});
    }
}

void RegionEditor::adopt(BlockId block, ValueId owner) {
    set_owner(block, owner);
    for (const ValueId id : ir::InstructionsOf(module, block)) {
        if (is_any_jump(module[id].opcode)) {
            note_jump(id);
        } else if (is_region(module[id].opcode)) {
            for (const ir::Operand& part : module[id].operands) {
                if (part.kind == ir::OperandKind::Block) {
                    adopt(part.block(), id);
                }
            }
        }
    }
}

void RegionEditor::set_owner(BlockId block, ValueId owner) {
    while (owners_.size() <= block.index()) {
        owners_.push_back(scratch, {});
    }
    owners_[block.index()] = owner;
}

ArenaVector<ValueId>& RegionEditor::list_of(ValueId region) {
    if (region.index() >= jumps_.size()) {
        const auto larger = scratch.make_array<ArenaVector<ValueId>*>(2 * size_t{module.value_count()});
        std::ranges::copy(jumps_, larger.begin());
        jumps_ = larger;
    }
    ArenaVector<ValueId>*& list = jumps_[region.index()];
    if (list == nullptr) {
        list = scratch.make(ArenaVector<ValueId>());
    }
    return *list;
}

void RegionEditor::note_jump(ValueId jump) {
    list_of(operand(jump, 0)).push_back(scratch, jump);
}

BlockId RegionEditor::block_around(ValueId id, ValueId region) const {
    while (id && module[id].block) {
        const BlockId block = module[id].block;
        id = owner_of(block);
        if (id == region) {
            return block;
        }
    }
    return {};
}

std::span<const ValueId> RegionEditor::jumps_to(ValueId region) {
    ArenaVector<ValueId>& list = list_of(region);
    const ValueId* end = std::remove_if(list.begin(), list.end(), [&](ValueId jump) { return !module[jump].block; });
    list.truncate(static_cast<size_t>(end - list.begin()));
    return list.span();
}

bool RegionEditor::is_left(ValueId region) {
    if (module[region].opcode == Native::Switch && !has_default(module, region)) {
        return true;
    }
    return std::ranges::any_of(jumps_to(region), [&](ValueId jump) { return module[jump].opcode != Native::Next; });
}

bool RegionEditor::is_left_only_at_ends(ValueId region) {
    return std::ranges::all_of(jumps_to(region), [&](ValueId jump) { return owner_of(module[jump].block) == region; });
}

bool RegionEditor::is_diamond(ValueId region) {
    return module[region].opcode == Native::If && jumps_to(region).size() == 2 && is_left_only_at_ends(region);
}

ValueId RegionEditor::after_results(ValueId region) const {
    ValueId id = module[region].next;
    while (module[id].opcode == Native::Result) {
        id = module[id].next;
    }
    return id;
}

std::span<const ValueId> RegionEditor::run_from(ValueId first, Native kind) {
    ArenaVector<ValueId> run;
    for (ValueId id = first; id && module[id].opcode == kind; id = module[id].next) {
        run.push_back(scratch, id);
    }
    return run.span();
}

std::span<const ValueId> RegionEditor::results_of(ValueId region) {
    return run_from(module[region].next, Native::Result);
}

std::span<const ValueId> RegionEditor::parameters_of(BlockId block) {
    return run_from(module[block].first, Native::Parameter);
}

Junction RegionEditor::junction_after(ValueId region) {
    ArenaVector<ValueId> jumps;
    for (const ValueId jump : jumps_to(region)) {
        if (module[jump].opcode != Native::Next) {
            jumps.push_back(scratch, jump);
        }
    }
    return {results_of(region), jumps.span(), true};
}

Junction RegionEditor::junction_before(ValueId loop, ir::LoopPart part) {
    const BlockId previous = block_of(loop, part - 1U);
    const BlockId other = part == ir::LoopCondition ? block_of(loop, ir::LoopStep) : previous;
    ArenaVector<ValueId> jumps;
    for (const ValueId jump : jumps_to(loop)) {
        if (module[jump].opcode == Native::Exit) {
            continue;
        }
        const BlockId from = block_around(jump, loop);
        if (from == previous || from == other) {
            jumps.push_back(scratch, jump);
        }
    }
    return {parameters_of(block_of(loop, part)), jumps.span(), false};
}

std::span<ir::Operand> RegionEditor::values_for(const Junction& junction, ValueId jump) const {
    const std::span<ir::Operand> operands = module[jump].operands;
    if (junction.is_after_region) {
        return operands.last(junction.receivers.size());
    }
    return operands.subspan(module[jump].opcode == Native::NextIf ? 2 : 1, junction.receivers.size());
}

void RegionEditor::drop_removed_receivers(const Junction& junction) {
    for (const ValueId jump : junction.jumps) {
        const std::span<ir::Operand> operands = module[jump].operands;
        const auto first = static_cast<size_t>(values_for(junction, jump).data() - operands.data());
        size_t kept = first;
        for (size_t place = first; place < operands.size(); ++place) {
            const size_t index = place - first;
            if (index >= junction.receivers.size() || module[junction.receivers[index]].block) {
                operands[kept] = operands[place];
                ++kept;
            }
        }
        module[jump].operands = operands.first(kept);
    }
}

ValueId RegionEditor::resolved(ValueId value) const {
    while (module[value].opcode == Native::Alias) {
        value = operand(value, 0);
    }
    return value;
}

void RegionEditor::resolve_operands(ValueId id) {
    for (ir::Operand& use : module[id].operands) {
        if (use.is_value()) {
            use = resolved(use.value());
        }
    }
}

ValueId RegionEditor::standing_for(ValueId id, ValueId value) {
    value = resolved(value);
    // To call a uniform value non-uniform is harmless, and the reverse is not.
    if (module[id].flags.has(ir::Flag::NonUniform) && module[value].block && module[value].block != module.globals) {
        module[value].flags.add(ir::Flag::NonUniform);
    }
    return value;
}

void RegionEditor::forward(ValueId id, ValueId value) {
    module.replace(id, standing_for(id, value));
    module.remove(id);
}

void RegionEditor::forward(std::span<const ValueId> receivers, ir::Operands values) {
    for (size_t index = 0; index < receivers.size(); ++index) {
        forward(receivers[index], values[index].value());
    }
}

BlockId RegionEditor::add_block_to(ValueId region) {
    const BlockId block = module.add_block();
    set_owner(block, region);
    return block;
}

ValueId RegionEditor::add_jump(Native kind, ValueId region, ir::Operands values) {
    const std::span<ir::Operand> operands = module.arena.make_array<ir::Operand>(values.size() + 1);
    operands[0] = region;
    std::ranges::copy(values, operands.begin() + 1);
    const ValueId jump = emit(kind, {});
    module[jump].operands = operands;
    note_jump(jump);
    return jump;
}

ir::Operands RegionEditor::add_results_like(std::span<const ValueId> receivers) {
    const std::span<ir::Operand> results = scratch.make_array<ir::Operand>(receivers.size());
    for (size_t index = 0; index < receivers.size(); ++index) {
        const ValueId result = emit(Native::Result, type_of(receivers[index]));
        module[result].flags = module[receivers[index]].flags;
        results[index] = result;
    }
    return results;
}

void RegionEditor::replace_last_values(ValueId jump, size_t count, ir::Operands values) {
    const ir::Operands kept = module[jump].operands.first(module[jump].operands.size() - count);
    const std::span<ir::Operand> operands = module.arena.make_array<ir::Operand>(kept.size() + values.size());
    std::ranges::copy(values, std::ranges::copy(kept, operands.begin()).out);
    module[jump].operands = operands;
}

void RegionEditor::replace_jump(ValueId jump, Native kind, ValueId region, ir::Operands values) {
    const ir::Position outer = position;
    go_before(jump);
    add_jump(kind, region, values);
    module.remove(jump);
    position = outer;
}

void RegionEditor::decide_test(ValueId jump, bool holds, size_t parameter_count) {
    const ir::Operands values = module[jump].operands.subspan(2);
    replace_jump(jump, holds ? Native::Next : Native::Exit, operand(jump, 0),
                 holds ? values.first(parameter_count) : values.subspan(parameter_count));
}

void RegionEditor::make_breakable(ValueId region, BlockId block) {
    become(region, Native::Breakable, {block});
    module[region].flags = {};
    set_owner(block, region);
}

void RegionEditor::erase(ValueId id) {
    for (const ir::Operand& part : module[id].operands) {
        if (part.kind == ir::OperandKind::Block) {
            erase_from(module[part.block()].first);
        }
    }
    module.remove(id);
}

void RegionEditor::erase_from(ValueId first) {
    for (ValueId id = first; id;) {
        const ValueId next = module[id].next;
        erase(id);
        id = next;
    }
}

void RegionEditor::move_here(ValueId first, ValueId end) {
    for (ValueId id = first; id != end;) {
        const ValueId next = module[id].next;
        module.remove(id);
        module.insert(id, position.block, position.before);
        id = next;
    }
}

/// Leaves a `NextIf` as a `Next`, after an `If` that leaves the loop.
void RegionEditor::split_test(ValueId jump, size_t parameter_count) {
    const ValueId condition = resolved(operand(jump, 1));
    if (module[condition].opcode == Native::Constant) {
        decide_test(jump, module.scalar(condition).as_bool(), parameter_count);
        return;
    }
    const ir::Position outer = position;
    go_before(jump);
    const ValueId test = emit(Native::If, {}, {condition, module.add_block(), module.add_block()});
    set_owner(block_of(test, 1), test);
    set_owner(block_of(test, 2), test);
    position = {block_of(test, 1)};
    add_jump(Native::Exit, test);
    position = {block_of(test, 2)};
    add_jump(Native::Exit, operand(jump, 0), module[jump].operands.subspan(2 + parameter_count));
    position = outer;
    decide_test(jump, true, parameter_count);
}

std::optional<ir::Operands> RegionEditor::chain_block(BlockId block, ValueId region,
                                                      std::span<const ValueId> parameters) {
    ArenaVector<ValueId> jumps;
    const auto find_jumps = [&](Native kind) {
        jumps.truncate(0);
        walk(module, block, [&](ValueId id) {
            if (is_jump(module, id, kind, region)) {
                jumps.push_back(scratch, id);
            }
        });
    };
    find_jumps(Native::NextIf);
    for (const ValueId jump : jumps) {
        split_test(jump, parameters.size());
    }
    find_jumps(Native::Next);
    if (jumps.empty()) {
        move_here(module[block].first);
        return std::nullopt;
    }

    // What stands before the first way on may be used by later blocks, and so must stay visible.
    ValueId holder = jumps[0];
    while (module[holder].block != block) {
        holder = owner_of(module[holder].block);
    }
    move_here(module[block].first, holder);
    if (holder == jumps[0]) {
        module.remove(holder);
        return module[holder].operands.subspan(1);
    }
    span = module.span(holder);
    const ValueId wrapper = emit(Native::Breakable, {}, {block});
    set_owner(block, wrapper);
    const ir::Operands results = add_results_like(parameters);
    for (const ValueId jump : jumps) {
        replace_jump(jump, Native::Exit, wrapper, module[jump].operands.subspan(1));
    }
    return results;
}

bool RegionEditor::dissolve(ValueId breakable) {
    if (!is_left_only_at_ends(breakable)) {
        return false;
    }
    const BlockId block = block_of(breakable, 0);
    const ValueId last = module[block].last;
    go_before(breakable);
    move_here(module[block].first);
    if (is_jump(module, last, Native::Exit, breakable)) {
        forward(results_of(breakable), module[last].operands.subspan(1));
        module.remove(last);
        module.remove(breakable);
    } else {
        erase_from(breakable);
    }
    return true;
}

}  // namespace sheen::passes

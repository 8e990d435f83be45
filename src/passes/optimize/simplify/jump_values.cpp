#include "passes/optimize/simplify/jump_values.h"

#include "base/arena_vector.h"

namespace sheen::passes::simplification {
namespace {

using ir::Native;
using ir::ValueId;

/// A block that only this region has. There are far fewer blocks than values to keep a table for.
ir::BlockId key_of(const ir::Instruction& region) {
    return region.opcode == Native::Loop ? region.operands[ir::LoopStep].block() : region.operands.back().block();
}

}  // namespace

JumpValues::JumpValues(Simplifier& simplifier)
    : simplifier_(simplifier),
      module_(simplifier.module),
      is_open_(simplifier.scratch.make_array<bool>(module_.block_count())),
      regions_(simplifier.scratch.make_array<Region*>(module_.block_count())) {
    open(module_.globals);
}

JumpValues::Region& JumpValues::region_of(ValueId region) const {
    return *regions_[key_of(module_[region]).index()];
}

void JumpValues::begin_region(ValueId region) {
    if (module_[region].operands.back().kind == ir::OperandKind::Block || module_[region].opcode == Native::Loop) {
        regions_[key_of(module_[region]).index()] = simplifier_.scratch.make(Region());
    }
}

void JumpValues::set_next(ValueId loop, ir::LoopPart part) {
    region_of(loop).next = part;
}

void JumpValues::record(ValueId jump) {
    const ir::Instruction& instruction = module_[jump];
    if (instruction.operands.size() == 1) {
        return;
    }
    Region& region = region_of(instruction.operands[0].value());
    if (instruction.opcode != Native::Next) {
        region.exits = simplifier_.scratch.make(Edge{jump, region.exits});
    }
    if (instruction.opcode != Native::Exit) {
        region.entries[region.next] = simplifier_.scratch.make(Edge{jump, region.entries[region.next]});
    }
}

void JumpValues::settle_parameters(ValueId loop, ir::LoopPart part) {
    settle(module_[module_[loop].operands[part].block()].first, Native::Parameter, region_of(loop).entries[part]);
}

void JumpValues::settle_results(ValueId region) {
    const ValueId first = module_[region].next;
    if (module_[first].opcode == Native::Result) {
        settle(first, Native::Result, region_of(region).exits);
    }
}

void JumpValues::settle(ValueId first, Native kind, const Edge* edges) {
    ArenaVector<ValueId> receivers;
    ValueId after = first;
    for (; module_[after].opcode == kind; after = module_[after].next) {
        receivers.push_back(simplifier_.scratch, after);
    }
    const Target target = {kind, edges, receivers.span()};
    bool has_dropped = false;
    for (size_t position = 0; position < receivers.size(); ++position) {
        if (const ValueId value = only_value(target, position)) {
            const ValueId receiver = receivers[position];
            module_.replace(receiver, value);
            module_.remove(receiver);
            module_.insert(receiver, module_[after].block, after);
            has_dropped = true;
        }
    }
    if (has_dropped) {
        drop_values(target);
        has_changed_ = true;
    }
}

size_t JumpValues::first_value(const Target& target, ValueId jump) const {
    if (target.kind == Native::Result) {
        return module_[jump].operands.size() - target.receivers.size();
    }
    return module_[jump].opcode == Native::NextIf ? 2 : 1;
}

/// An undefined value may be any, and a parameter that is passed to itself stays what it was.
ValueId JumpValues::only_value(const Target& target, size_t position) const {
    const ValueId receiver = target.receivers[position];
    ValueId only;
    ValueId undefined;
    for (const Edge* edge = target.edges; edge != nullptr; edge = edge->next) {
        const size_t index = first_value(target, edge->jump) + position;
        const ValueId value = simplifier_.resolve(simplifier_.operand(edge->jump, index));
        if (simplifier_.is_undefined(value)) {
            undefined = value;
        } else if (value != receiver && value != only) {
            if (only) {
                return {};
            }
            only = value;
        }
    }
    only = only ? only : undefined;
    const bool is_visible = only && (module_.is_constant(only) || is_open_[module_[only].block.index()]);
    return is_visible && !simplifier_.is_fixed(receiver) ? only : ValueId();
}

void JumpValues::drop_values(const Target& target) {
    for (const Edge* edge = target.edges; edge != nullptr; edge = edge->next) {
        const std::span<ir::Operand> operands = module_[edge->jump].operands;
        const size_t first = first_value(target, edge->jump);
        size_t count = first;
        for (size_t index = first; index < operands.size(); ++index) {
            const size_t position = index - first;
            if (position >= target.receivers.size() || module_[target.receivers[position]].opcode == target.kind) {
                operands[count] = operands[index];
                ++count;
            }
        }
        module_[edge->jump].operands = operands.first(count);
    }
}

}  // namespace sheen::passes::simplification

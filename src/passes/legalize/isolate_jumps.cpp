#include "passes/legalize/isolate_jumps.h"

#include <vector>

#include "passes/analysis/walk.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;

/// Puts breakable blocks where a jump goes to a place that neither `break` nor `continue` reaches.
class Wrapper : Rewriter {
public:
    using Rewriter::Rewriter;

    /// Wraps the rest of the block at `part` of `region`, from `first` on. Going on to the next block then leaves the
    /// wrapper.
    void wrap_rest(ValueId first, ValueId region, size_t part) {
        const BlockId block = module[first].block;
        const ValueId parameters = parameters_after(region, part);
        if (module[module[block].last].opcode == Native::NextIf) {
            split_test(module[block].last, parameters);
        }
        const ValueId wrapper = wrap(first, module[block].last);
        position = {block};
        pass_on(Native::Result, parameters, Native::Next, region);
        redirect(module[wrapper].operands[0].block(), Native::Next, region, wrapper);
    }

    /// Wraps a region. Leaving it from within `blocks` then leaves the wrapper.
    ValueId wrap_region(ValueId region, ir::Operands blocks) {
        const ValueId wrapper = wrap(region, region);
        position = {module[region].block};
        pass_on(Native::Result, module[wrapper].next, Native::Exit, wrapper);
        for (const ir::Operand& block : blocks) {
            const ValueId last = module[block.block()].last;
            const bool ends_if = module[region].opcode == Native::If && is_jump(module, last, Native::Exit, region);
            redirect(block.block(), Native::Exit, region, wrapper);
            if (ends_if) {
                module[last].operands[0] = region;
            }
        }
        return wrapper;
    }

    void wrap_body(ValueId loop) {
        ValueId first = module[module[loop].operands[ir::LoopBody].block()].first;
        while (module[first].opcode == Native::Parameter) {
            first = module[first].next;
        }
        wrap_rest(first, loop, ir::LoopBody);
    }

    /// The body must have been wrapped.
    void move_step(ValueId loop) {
        const BlockId body = module[loop].operands[ir::LoopBody].block();
        const BlockId step = module[loop].operands[ir::LoopStep].block();
        const ValueId carried = parameters_after(loop, ir::LoopStep);
        if (module[module[step].last].opcode == Native::NextIf) {
            split_test(module[step].last, carried);
        }
        // The step's own parameters take the place of the wrapper's results.
        while (module[module[body].last].opcode != Native::Breakable) {
            module.remove(module[body].last);
        }
        while (const ValueId moved = module[step].first) {
            module.remove(moved);
            module.insert(moved, body);
            if (module[moved].opcode == Native::Parameter) {
                module.change_opcode(moved, Native::Result);
            }
        }
        position = {step};
        pass_on(Native::Parameter, carried, Native::Next, loop);
    }

private:
    /// The first instruction of the block to which a `Next` goes. The blocks of a switch take no values.
    ValueId parameters_after(ValueId region, size_t part) const {
        if (module[region].opcode != Native::Loop) {
            return {};
        }
        return module[module[region].operands[part == ir::LoopStep ? size_t{ir::LoopCondition} : part + 1].block()]
            .first;
    }

    /// Emits a `kind` instruction like each receiver from `model` on, and a jump that passes them.
    void pass_on(Native kind, ValueId model, Native jump, ValueId region) {
        std::vector<ir::Operand> operands = {region};
        for (; is_receiver(module, model); model = module[model].next) {
            operands.emplace_back(emit(kind, type_of(model)));
            module[operands.back().value()].flags = module[model].flags;
        }
        emit(jump, {}, operands);
    }

    ValueId wrap(ValueId first, ValueId last) {
        go_before(first);
        const BlockId inside = module.add_block();
        const ValueId wrapper = emit(Native::Breakable, {}, {inside});
        for (ValueId moved; moved != last;) {
            moved = module[wrapper].next;
            module.remove(moved);
            module.insert(moved, inside);
        }
        return wrapper;
    }

    void redirect(BlockId block, Native kind, ValueId region, ValueId wrapper) {
        walk(module, block, [&](ValueId id) {
            if (is_jump(module, id, kind, region)) {
                module.change_opcode(id, Native::Exit);
                module[id].operands[0] = wrapper;
            }
        });
    }

    void split_test(ValueId jump, ValueId parameters) {
        const ValueId loop = operand(jump, 0);
        std::vector<ir::Operand> staying = {loop};
        std::vector<ir::Operand> leaving = {loop};
        for (const ir::Operand& value : module[jump].operands.subspan(2)) {
            if (is_receiver(module, parameters)) {
                staying.push_back(value);
                parameters = module[parameters].next;
            } else {
                leaving.push_back(value);
            }
        }
        go_before(jump);
        const ValueId test = emit(Native::If, {}, {operand(jump, 1), module.add_block(), module.add_block()});
        position = {module[test].operands[1].block()};
        emit(Native::Exit, {}, {test});
        position = {module[test].operands[2].block()};
        emit(Native::Exit, {}, leaving);
        become(jump, Native::Next, staying);
    }
};

/// Finds the jumps that need a wrapper, and has it made once their region has been visited.
class Isolator {
public:
    Isolator(ir::Module& module, Arena& scratch)
        : module_(module), wrapper_(module), regions_(scratch.make_array<Region>(module.value_count())) {}

    void visit_block(BlockId block, ValueId owner) {
        for (ValueId id = module_[block].first; id;) {
            const ValueId next = module_[id].next;
            if (owner) {
                regions_[owner.index()].current = id;
            }
            const Native opcode = module_[id].opcode.as_native();
            if (opcode >= Native::If && opcode <= Native::Breakable) {
                visit_region(id, owner);
            } else if (opcode == Native::Exit || opcode == Native::Next) {
                note_jump(id, owner);
            }
            id = next;
        }
    }

private:
    struct Region {
        ValueId current;     ///< The instruction of its own block that is being visited.
        ValueId early_next;  ///< The first such instruction that holds a `Next`.
        uint32_t part = 0;
        bool needs_wrapper = false;
    };

    void note_jump(ValueId id, ValueId owner) {
        const ValueId target = module_[id].operands[0].value();
        Region& region = regions_[target.index()];
        const bool is_loop = module_[target].opcode == Native::Loop;
        if (module_[id].opcode == Native::Exit) {
            region.needs_wrapper = region.needs_wrapper || (is_loop && region.part == ir::LoopInit) ||
                                   (module_[target].opcode == Native::If && target != owner);
        } else if (target != owner && !region.early_next && !(is_loop && region.part == ir::LoopBody)) {
            region.early_next = region.current;
        }
    }

    void visit_region(ValueId id, ValueId owner) {
        Region& region = regions_[id.index()];
        const ir::Operands parts = module_[id].operands;
        for (region.part = 0; region.part < parts.size(); ++region.part) {
            if (parts[region.part].kind != ir::OperandKind::Block) {
                continue;
            }
            visit_block(parts[region.part].block(), id);
            if (region.early_next) {
                wrapper_.wrap_rest(region.early_next, id, region.part);
                region.early_next = {};
            }
        }
        if (region.needs_wrapper) {
            const ValueId wrapper =
                wrapper_.wrap_region(id, module_[id].opcode == Native::If ? parts.subspan(1) : parts.first(1));
            if (owner && regions_[owner.index()].early_next == id) {
                regions_[owner.index()].early_next = wrapper;
            }
        }
    }

    ir::Module& module_;
    Wrapper wrapper_;
    std::span<Region> regions_;
};

}  // namespace

void isolate_jumps(ir::Module& module, Arena& scratch) {
    Isolator isolator(module, scratch);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        isolator.visit_block(module[ir::FunctionId(index)].body, {});
    }
}

void remove_continues(ir::Module& module, ValueId loop) {
    Wrapper(module).wrap_body(loop);
}

void move_step_into_body(ir::Module& module, ValueId loop) {
    Wrapper wrapper(module);
    wrapper.wrap_body(loop);
    wrapper.move_step(loop);
}

}  // namespace sheen::passes

#include "passes/legalize/flatten_jumps.h"

#include <algorithm>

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

    /// Wraps the rest of a block of `region`, from `first` on. Going on to the next block then leaves the wrapper.
    void wrap_rest(ValueId first, ValueId region) {
        const BlockId block = module[first].block;
        if (module[module[block].last].opcode == Native::NextIf) {
            split_test(module[block].last);
        }
        const ValueId wrapper = wrap(first, module[block].last);
        position = {block};
        emit(Native::Next, {}, {region});
        redirect(module[wrapper].operands[0].block(), Native::Next, region, wrapper);
    }

    /// Wraps a region. Leaving it from within `blocks` then leaves the wrapper.
    ValueId wrap_region(ValueId region, ir::Operands blocks) {
        const ValueId wrapper = wrap(region, region);
        position = {module[region].block};
        emit(Native::Exit, {}, {wrapper});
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

private:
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
                become(id, Native::Exit, {wrapper});
            }
        });
    }

    void split_test(ValueId jump) {
        const ValueId loop = operand(jump, 0);
        go_before(jump);
        const ValueId test = emit(Native::If, {}, {operand(jump, 1), module.add_block(), module.add_block()});
        position = {module[test].operands[1].block()};
        emit(Native::Exit, {}, {test});
        position = {module[test].operands[2].block()};
        emit(Native::Exit, {}, {loop});
        become(jump, Native::Next, {loop});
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
                wrapper_.wrap_rest(region.early_next, id);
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

/// Leads each jump that C lacks out of one loop, switch or breakable block at a time.
class Relay : Rewriter {
public:
    Relay(ir::Module& target, Arena& scratch)
        : Rewriter(target), scratch_(scratch), flags_(scratch.make_array<FlagsOf>(target.value_count())) {}

    void run(ir::FunctionId id) {
        function = id;
        visit_block(module[id].body, {}, {});
    }

private:
    struct Jump {
        Native kind;
        ValueId target;

        bool operator==(const Jump&) const = default;
    };

    struct FlagsOf {
        ValueId exit;
        ValueId next;
    };

    /// What `break` and `continue` mean at some place.
    struct Targets {
        ValueId of_break;
        ValueId of_continue;
        ArenaVector<Jump>* passing = nullptr;  ///< The jumps that go on after `of_break`.
    };

    void visit_block(BlockId block, ValueId owner, const Targets& targets) {
        for (const ValueId id : ir::InstructionsOf(module, block)) {
            const Native opcode = module[id].opcode.as_native();
            if (opcode >= Native::If && opcode <= Native::Breakable) {
                visit_region(id, targets);
            } else if ((opcode == Native::Exit || opcode == Native::Next) && operand(id, 0) != owner &&
                       operand(id, 0) != (opcode == Native::Exit ? targets.of_break : targets.of_continue)) {
                divert(id, targets);
            }
        }
    }

    void visit_region(ValueId id, const Targets& outer) {
        const ir::Opcode opcode = module[id].opcode;
        ArenaVector<Jump> passing;
        const Targets inner = {id, opcode == Native::Switch ? outer.of_continue : id, &passing};
        const ir::Operands parts = module[id].operands;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (parts[part].kind == ir::OperandKind::Block) {
                const bool is_outside = opcode == Native::If || (opcode == Native::Loop && part == ir::LoopInit);
                visit_block(parts[part].block(), id, is_outside ? outer : inner);
            }
        }
        for (const Jump& jump : passing) {
            resume_after(id, jump);
        }
    }

    ValueId flag_of(Jump jump) {
        const bool is_exit = jump.kind == Native::Exit;
        ValueId& flag = is_exit ? flags_[jump.target.index()].exit : flags_[jump.target.index()].next;
        if (!flag) {
            go_before(is_exit ? jump.target : module[module[jump.target].operands[ir::LoopBody].block()].first);
            flag = local_variable(types.numeric(ScalarKind::Bool), is_exit ? "done" : "skip");
            store(flag, bool_constant(false));
        }
        return flag;
    }

    void divert(ValueId id, const Targets& targets) {
        const Jump jump = {module[id].opcode.as_native(), operand(id, 0)};
        // A jump that this pass has added stands under a test of its flag.
        if (id.index() < flags_.size()) {
            const ValueId flag = flag_of(jump);
            go_before(id);
            store(flag, bool_constant(true));
        }
        become(id, Native::Exit, {targets.of_break});
        if (std::find(targets.passing->begin(), targets.passing->end(), jump) == targets.passing->end()) {
            targets.passing->push_back(scratch_, jump);
        }
    }

    void resume_after(ValueId region, Jump jump) {
        const ValueId flag = flag_of(jump);
        go_after(region);
        const ValueId test = emit(Native::If, {}, {load(flag), module.add_block(), module.add_block()});
        position = {module[test].operands[1].block()};
        emit(jump.kind, {}, {jump.target});
        position = {module[test].operands[2].block()};
        emit(Native::Exit, {}, {test});
    }

    Arena& scratch_;
    std::span<FlagsOf> flags_;  ///< By region.
};

}  // namespace

void flatten_jumps(ir::Module& module, Arena& scratch) {
    if (!module.may_have({Native::Exit, Native::Next})) {
        return;
    }
    Isolator isolator(module, scratch);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        isolator.visit_block(module[ir::FunctionId(index)].body, {});
    }
    Relay relay(module, scratch);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        relay.run(ir::FunctionId(index));
    }
}

void remove_continues(ir::Module& module, ValueId loop) {
    Wrapper(module).wrap_rest(module[module[loop].operands[ir::LoopBody].block()].first, loop);
}

}  // namespace sheen::passes

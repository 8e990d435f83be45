#include "passes/analysis/counted_loops.h"

#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// Whether the block has as many instructions as `found`, which gets them.
bool read_block(const ir::Module& module, ir::Operand block, std::span<ValueId> found) {
    ValueId id = module[block.block()].first;
    for (ValueId& slot : found) {
        if (!id) {
            return false;
        }
        slot = id;
        id = module[id].next;
    }
    return !id;
}

bool is_fixed(const ir::Module& module, ir::Operand operand) {
    return module.is_constant(operand.value()) || module[operand.value()].block == module.globals;
}

bool accesses(const ir::Module& module, ValueId id, Op access, ValueId counter) {
    return module[id].opcode == access && module[id].operands[0].value() == counter;
}

/// Whether `operation` has the counter, as `load` reads it, on its left and a constant on its right.
bool combines(const ir::Module& module, ValueId operation, ValueId load, ValueId counter) {
    const ir::Operands operands = module[operation].operands;
    return accesses(module, load, Op::Load, counter) && operands[0].value() == load && is_fixed(module, operands[1]);
}

bool find_start(const ir::Module& module, ValueId loop, CountedLoop& found) {
    ValueId init[3];
    if (!read_block(module, module[loop].operands[ir::LoopInit], init) || module[init[0]].opcode != Native::Declare) {
        return false;
    }
    found.counter = module[init[0]].operands[0].value();
    if (!accesses(module, init[1], Op::Store, found.counter)) {
        return false;
    }
    found.start = module[init[1]].operands[1].value();
    return is_fixed(module, found.start) && module.type_of(found.start).kind == ir::TypeKind::Scalar;
}

bool find_test(const ir::Module& module, ValueId loop, CountedLoop& found) {
    ValueId condition[3];
    if (!read_block(module, module[loop].operands[ir::LoopCondition], condition)) {
        return false;
    }
    found.test = condition[1];
    const Op comparison = module[found.test].opcode.as_spirv();
    return comparison >= Op::IEqual && comparison <= Op::FUnordGreaterThanEqual &&
           combines(module, found.test, condition[0], found.counter) &&
           is_jump(module, condition[2], Native::NextIf, loop) &&
           module[condition[2]].operands[1].value() == found.test;
}

ValueId find_step(const ir::Module& module, ValueId loop, ValueId counter) {
    ValueId step[4];
    if (!read_block(module, module[loop].operands[ir::LoopStep], step)) {
        return {};
    }
    const Op operation = module[step[1]].opcode.as_spirv();
    const bool fits = operation >= Op::IAdd && operation <= Op::FSub && combines(module, step[1], step[0], counter) &&
                      accesses(module, step[2], Op::Store, counter) && module[step[2]].operands[1].value() == step[1] &&
                      is_jump(module, step[3], Native::Next, loop);
    return fits ? step[1] : ValueId();
}

}  // namespace

CountedLoop find_counted_loop(const ir::Module& module, ValueId loop) {
    CountedLoop found;
    if (!find_start(module, loop, found) || !find_test(module, loop, found)) {
        return {};
    }
    found.step = find_step(module, loop, found.counter);
    bool is_written = false;
    bool reaches_step = false;
    walk(module, module[loop].operands[ir::LoopBody].block(), [&](ValueId id) {
        reaches_step = reaches_step || is_jump(module, id, Native::Next, loop);
        for (const ir::Operand& operand : module[id].operands) {
            is_written = is_written || (operand == ir::Operand(found.counter) && module[id].opcode != Op::Load);
        }
    });
    ValueId jump[1];
    const bool needs_no_step = !reaches_step && read_block(module, module[loop].operands[ir::LoopStep], jump);
    return !is_written && (found.step || needs_no_step) ? found : CountedLoop();
}

}  // namespace sheen::passes

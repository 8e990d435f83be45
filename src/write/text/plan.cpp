#include "write/text/plan.h"

#include <algorithm>

#include "passes/analysis/uses.h"
#include "passes/legalize/flatten_jumps.h"
#include "passes/legalize/isolate_jumps.h"
#include "write/text/planning.h"

namespace sheen::write::text {

Plan::Plan(ir::Module& module, std::span<const ir::FunctionId> order, Arena& arena, const Grammar& grammar)
    : order_(order) {
    assert(std::ranges::equal(order, passes::order_calls(module, order.back(), arena)));
    // Only a plan shows which steps need statements. A loop that was rewritten fits, so this ends.
    for (;;) {
        values_ = arena.make_array<ValuePlan>(module.value_count());
        blocks_ = arena.make_array<BlockPlan>(module.block_count());
        functions_ = arena.make_array<FunctionPlan>(module.function_count());
        Planning planning = {module,
                             arena,
                             grammar,
                             *this,
                             arena.make_array<Facts>(module.value_count()),
                             arena.make_array<uint32_t>(module.block_count()),
                             passes::SieveList(arena, module.value_count())};
        planning.accesses.reserve(arena, 16);
        for (const ir::ValueId global : ir::InstructionsOf(module, module.globals)) {
            if (module[global].opcode == ir::Native::Variable) {
                planning.facts[global.index()].memory = classify_memory(module, global);
            }
        }
        for (const ir::FunctionId function : order_) {
            survey(planning, function);
            schedule(planning, function);
        }
        if (planning.misfits.empty()) {
            return;
        }
        for (const ir::ValueId loop : planning.misfits) {
            passes::remove_continues(module, loop);
        }
        passes::flatten_jumps(module, arena);
    }
}

ir::ValueId declared_variable(const ir::Module& module, const Plan& plan, ir::ValueId statement) {
    const ir::Instruction& instruction = module[statement];
    if (instruction.opcode != ir::Native::Declare && instruction.opcode != spirv::Op::Store) {
        return {};
    }
    const ir::ValueId variable = instruction.operands[0].value();
    return plan[variable].home == statement ? variable : ir::ValueId();
}

}  // namespace sheen::write::text

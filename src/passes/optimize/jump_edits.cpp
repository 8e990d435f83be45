#include "passes/optimize/jump_edits.h"

#include <algorithm>

namespace sheen::passes {

void insert_operands(ir::Module& module, ir::ValueId id, size_t place, ir::Operands added) {
    const ir::Operands old = module[id].operands;
    const std::span<ir::Operand> operands = module.arena.make_array<ir::Operand>(old.size() + added.size());
    std::ranges::copy(old.first(place), operands.begin());
    std::ranges::copy(added, operands.subspan(place).begin());
    std::ranges::copy(old.subspan(place), operands.subspan(place + added.size()).begin());
    module[id].operands = operands;
}

ir::ValueId add_default_clause(ir::Module& module, ir::ValueId region) {
    const ir::Operand clause[] = {ir::literal(0), module.add_block()};
    insert_operands(module, region, module[region].operands.size(), clause);
    const ir::Operand target[] = {region};
    const ir::ValueId exit = module.add(ir::Native::Exit, {}, target, module.span(region));
    module.insert(exit, clause[1].block());
    return exit;
}

ir::ValueId skip_receivers(const ir::Module& module, ir::ValueId id) {
    while (module[id].opcode == ir::Native::Parameter || module[id].opcode == ir::Native::Result) {
        id = module[id].next;
    }
    return id;
}

}  // namespace sheen::passes

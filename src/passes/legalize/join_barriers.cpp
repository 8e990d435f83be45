#include "passes/legalize/join_barriers.h"

#include <algorithm>

#include "ir/builder.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::Op;

bool has_constants(const ir::Module& module, ValueId id) {
    return std::ranges::all_of(module[id].operands,
                               [&](const ir::Operand& each) { return module.is_constant(each.value()); });
}

bool is_workgroup_barrier(const ir::Module& module, ValueId id) {
    return module[id].opcode == Op::ControlBarrier && module[id].block && has_constants(module, id) &&
           module.scalar(module[id].operands[0].value()).bits == static_cast<uint32_t>(spirv::Scope::Workgroup);
}

void absorb_neighbours(ir::Module& module, ValueId barrier, ValueId ir::Instruction::*direction) {
    ir::Operand& semantics = module[barrier].operands[2];
    for (ValueId id = module[barrier].*direction; id && module[id].opcode == Op::MemoryBarrier;) {
        const ValueId further = module[id].*direction;
        if (has_constants(module, id)) {
            const uint64_t both =
                module.scalar(semantics.value()).bits | module.scalar(module[id].operands[1].value()).bits;
            semantics = ir::Builder(module).uint_constant(static_cast<uint32_t>(both));
            module.remove(id);
        }
        id = further;
    }
}

}  // namespace

void join_barriers(ir::Module& module) {
    if (!module.may_have({Op::MemoryBarrier})) {
        return;
    }
    for (const auto direction : {&ir::Instruction::previous, &ir::Instruction::next}) {
        for (uint32_t index = 0; index < module.value_count(); ++index) {
            if (is_workgroup_barrier(module, ValueId(index))) {
                absorb_neighbours(module, ValueId(index), direction);
            }
        }
    }
}

}  // namespace sheen::passes

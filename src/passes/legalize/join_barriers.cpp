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

ValueId find_neighbour(const ir::Module& module, ValueId id, ValueId ir::Instruction::*direction) {
    while (id && module[id].opcode == Op::MemoryBarrier) {
        id = module[id].*direction;
    }
    const bool fits =
        id && module[id].opcode == Op::ControlBarrier && has_constants(module, id) &&
        module.scalar(module[id].operands[0].value()).bits == static_cast<uint32_t>(spirv::Scope::Workgroup);
    return fits ? id : ValueId();
}

}  // namespace

void join_barriers(ir::Module& module) {
    ir::Builder builder(module);
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ValueId id(index);
        if (module[id].opcode != Op::MemoryBarrier || !module[id].block || !has_constants(module, id)) {
            continue;
        }
        const ValueId later = find_neighbour(module, id, &ir::Instruction::next);
        if (const ValueId barrier = later ? later : find_neighbour(module, id, &ir::Instruction::previous)) {
            ir::Operand& semantics = module[barrier].operands[2];
            const uint64_t both =
                module.scalar(semantics.value()).bits | module.scalar(module[id].operands[1].value()).bits;
            semantics = builder.uint_constant(static_cast<uint32_t>(both));
            module.remove(id);
        }
    }
}

}  // namespace sheen::passes

#include "passes/legalize/shuffle_by_lane.h"

#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {

using ir::ValueId;
using spirv::Op;

void shuffle_by_lane(ir::Module& module) {
    if (!module.may_have(
            {Op::GroupNonUniformShuffleXor, Op::GroupNonUniformShuffleUp, Op::GroupNonUniformShuffleDown})) {
        return;
    }
    Rewriter builder(module);
    const ir::TypeId number = module.types.numeric(ScalarKind::Uint32);
    NeededInput own_lane(spirv::BuiltIn::SubgroupLocalInvocationId, "gl_SubgroupInvocationID");
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ValueId id(index);
        const Op op = module[id].opcode.as_spirv();
        if (!module[id].block || op < Op::GroupNonUniformShuffleXor || op > Op::GroupNonUniformShuffleDown) {
            continue;
        }
        const ValueId step = builder.operand(id, 2);
        if (!module[step].block || module[step].block == module.globals) {
            continue;
        }
        builder.go_before(id);
        const ValueId own = own_lane.load(builder, number);
        const Op move = op == Op::GroupNonUniformShuffleUp ? Op::ISub : Op::IAdd;
        const ValueId lane = builder.emit(op == Op::GroupNonUniformShuffleXor ? Op::BitwiseXor : move, number,
                                          {own, builder.convert(step, ScalarKind::Uint32)});
        builder.become(id, Op::GroupNonUniformShuffle, {builder.operand(id, 0), builder.operand(id, 1), lane});
    }
}

}  // namespace sheen::passes

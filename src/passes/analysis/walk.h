#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Visits the instructions of a block and of the regions in it, in the order of the text. `visit` may add instructions
/// and remove any but the one that it is given.
template <typename Visit>
void walk(const ir::Module& module, ir::BlockId block, const Visit& visit) {
    for (ir::ValueId id = module[block].first; id; id = module[id].next) {
        visit(id);
        if (!module[id].opcode.is_region()) {
            continue;
        }
        for (const ir::Operand& operand : module[id].operands) {
            if (operand.kind == ir::OperandKind::Block) {
                walk(module, operand.block(), visit);
            }
        }
    }
}

[[gnu::always_inline]] inline bool is_access_chain(ir::Opcode opcode) {
    return opcode == spirv::Op::AccessChain || opcode == spirv::Op::InBoundsAccessChain;
}

inline bool is_return(ir::Opcode opcode) {
    return opcode == spirv::Op::Return || opcode == spirv::Op::ReturnValue;
}

/// The variable or the parameter that a pointer leads into.
inline ir::ValueId root_of(const ir::Module& module, ir::ValueId pointer) {
    while (is_access_chain(module[pointer].opcode)) {
        pointer = module[pointer].operands[0].value();
    }
    return pointer;
}

/// Whether `id`, which may be none, takes a value that a jump or a call passes.
inline bool is_receiver(const ir::Module& module, ir::ValueId id) {
    return id && (module[id].opcode == ir::Native::Parameter || module[id].opcode == ir::Native::Result);
}

/// Whether `id` is a jump of this kind that names `region`.
inline bool is_jump(const ir::Module& module, ir::ValueId id, ir::Native kind, ir::ValueId region) {
    return module[id].opcode == kind && module[id].operands[0] == ir::Operand(region);
}

}  // namespace sheen::passes

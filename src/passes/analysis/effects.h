#pragma once

#include <span>

#include "base/arena.h"
#include "ir/module.h"
#include "passes/analysis/pointers.h"

namespace sheen::passes {

/// The memory that an instruction may touch.
struct Footprint {
    Spaces reads;  ///< Anywhere in them. Letting others see a space, as a barrier does, counts as reading it.
    Spaces writes;
    bool reads_operands = false;  ///< Through the pointers that `visit_pointer_operands` finds.
    bool writes_operands = false;
};

/// What instructions do, where `ir::effects_of` knows only opcodes. It stays right while instructions are added and
/// removed, as long as no function gains an effect.
class EffectAnalysis {
public:
    EffectAnalysis(const ir::Module& module, Arena& arena) : pointers(module, arena), module_(module), arena_(arena) {}

    /// A volatile or coherent access counts as writing. A call does what its function does that the caller can see,
    /// and writes if that may end the invocation. A region has only `Effect::Region`.
    ir::Effects effects_of(ir::ValueId id);

    /// Of a region or a terminator it is empty.
    Footprint footprint_of(ir::ValueId id);

    /// Whether it may be taken out when nothing uses it. Never a region, a terminator, a `Parameter` or a `Result`.
    bool is_removable(ir::ValueId id);

    /// Whether it may also run where the source would not have run it: it has no effect, is not convergent, and no
    /// operands make its behaviour undefined. A load may be among these, and must still keep its order with stores.
    bool can_speculate(ir::ValueId id);

    const PointerAnalysis pointers;

private:
    struct Summary {
        ir::Effects effects;
        Spaces reads;
        Spaces writes;
        bool reads_arguments = false;
        bool writes_arguments = false;
    };

    Summary summary_of(ir::FunctionId function);
    void summarize_functions();
    void add_to_summary(ir::ValueId id, Summary& summary);
    bool can_speculate_load(ir::ValueId id) const;

    const ir::Module& module_;
    Arena& arena_;
    std::span<Summary> summaries_;  ///< By function. Empty until the first call is asked about.
};

/// Whether it touches just what its first operand points to. Any other instruction may reach all of a pointer's root.
inline bool is_plain_access(ir::Opcode opcode) {
    return opcode == spirv::Op::Load || opcode == spirv::Op::Store || opcode == ir::Native::StoreSwizzle ||
           opcode == ir::Native::Declare;
}

template <typename Visit>
void visit_pointer_operands(const ir::Module& module, ir::ValueId id, const Visit& visit) {
    const ir::Operands operands = module[id].operands;
    if (is_plain_access(module[id].opcode)) {
        visit(operands[0].value());
        return;
    }
    for (const ir::Operand& operand : operands) {
        if (is_pointer(module, operand)) {
            visit(operand.value());
        }
    }
}

}  // namespace sheen::passes

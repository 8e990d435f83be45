#include "passes/optimize/remove_dead_code.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/walk.h"
#include "passes/optimize/region_editor.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::FunctionId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A live instruction needs its operands and the region that it stands in. A live region needs the jumps that name it,
/// a live receiver what they pass to it, and a live local variable what is stored in it.
class DeadCodeRemover : RegionEditor {
public:
    DeadCodeRemover(ir::Module& target, OptimizeContext& context)
        : RegionEditor(target, context.scratch),
          options_(context.options),
          effects_(target, context.scratch),
          is_live_(scratch.make_array<bool>(target.value_count())),
          needs_(scratch.make_array<const Need*>(target.value_count())) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            survey_function(module[FunctionId(index)]);
        }
        propagate();
        for (const Junction& junction : junctions_) {
            sweep_receivers(junction);
        }
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            sweep(module[FunctionId(index)].variables);
            sweep(module[FunctionId(index)].body);
        }
        return has_changed_;
    }

private:
    struct Need {
        ValueId value;
        const Need* next = nullptr;
    };

    void add_need(ValueId id, ValueId needed) {
        needs_[id.index()] = scratch.make(Need{needed, needs_[id.index()]});
    }

    void mark(ValueId id) {
        if (id && !is_live_[id.index()] && module[id].block && module[id].block != module.globals) {
            is_live_[id.index()] = true;
            pending_.push_back(scratch, id);
        }
    }

    void survey_function(const ir::Function& code) {
        for (const ValueId parameter : parameters_of(code.body)) {
            mark(parameter);
        }
        if (options_.keeps_variables) {
            walk(module, code.variables, [&](ValueId variable) { mark(variable); });
        }
        walk(module, code.body, [&](ValueId id) { survey(id); });
    }

    void survey(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        if (is_region(opcode)) {
            survey_region(id);
        } else if (is_any_jump(opcode)) {
            add_need(operand(id, 0), id);
        } else if (const ValueId variable = written_local(id)) {
            add_need(variable, id);
        } else if (opcode != Native::Parameter && opcode != Native::Result && opcode != Op::Unreachable &&
                   !effects_.is_removable(id)) {
            mark(id);
        }
    }

    /// The local variable that is all that an instruction changes, if there is one.
    ValueId written_local(ValueId id) const {
        if (!is_plain_access(module[id].opcode) || module[id].opcode == Op::Load) {
            return {};
        }
        const ValueId root = root_of(module, operand(id, 0));
        const bool is_local = module[root].opcode == Native::Variable && module[root].block != module.globals;
        return is_local && !effects_.pointers.is_ordered(id) ? root : ValueId();
    }

    void survey_region(ValueId id) {
        if (module[module[id].next].opcode == Native::Result) {
            survey_junction(junction_after(id), id);
        }
        if (module[id].opcode != Native::Loop) {
            return;
        }
        if (!is_left(id)) {
            mark(id);
        }
        for (const ir::LoopPart part : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            if (module[module[block_of(id, part)].first].opcode == Native::Parameter) {
                survey_junction(junction_before(id, part), id);
            }
        }
    }

    void survey_junction(const Junction& junction, ValueId region) {
        junctions_.push_back(scratch, junction);
        for (size_t index = 0; index < junction.receivers.size(); ++index) {
            add_need(junction.receivers[index], region);
            for (const ValueId jump : junction.jumps) {
                add_need(junction.receivers[index], values_for(junction, jump)[index].value());
            }
        }
    }

    void propagate() {
        while (!pending_.empty()) {
            const ValueId id = pending_.back();
            pending_.pop_back();
            const ir::Instruction& instruction = module[id];
            mark(owner_of(instruction.block));
            for (const Need* need = needs_[id.index()]; need != nullptr; need = need->next) {
                mark(need->value);
            }
            if (instruction.opcode == Native::NextIf) {
                mark(operand(id, 1));
            } else if (!is_any_jump(instruction.opcode)) {
                for (const ir::Operand& use : instruction.operands) {
                    mark(use.is_value() ? use.value() : ValueId());
                }
            }
        }
    }

    void sweep_receivers(const Junction& junction) {
        for (const ValueId receiver : junction.receivers) {
            if (!is_live_[receiver.index()]) {
                module.remove(receiver);
                has_changed_ = true;
            }
        }
        drop_removed_receivers(junction);
    }

    void sweep(BlockId block) {
        for (ValueId id = module[block].first; id;) {
            const ValueId next = module[id].next;
            if (!is_live_[id.index()] && module[id].opcode != Op::Unreachable) {
                erase(id);
                has_changed_ = true;
            } else if (is_region(module[id].opcode)) {
                for (const ir::Operand& part : module[id].operands) {
                    if (part.kind == ir::OperandKind::Block) {
                        sweep(part.block());
                    }
                }
            }
            id = next;
        }
    }

    const OptimizeOptions& options_;
    EffectAnalysis effects_;
    std::span<bool> is_live_;
    std::span<const Need*> needs_;  ///< By value: what it needs beside its operands.
    ArenaVector<ValueId> pending_;
    ArenaVector<Junction> junctions_;
    bool has_changed_ = false;
};

}  // namespace

bool remove_dead_code(ir::Module& module, OptimizeContext& context) {
    return DeadCodeRemover(module, context).run();
}

}  // namespace sheen::passes

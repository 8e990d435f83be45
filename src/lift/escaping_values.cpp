#include "lift/declarations.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"

namespace sheen::lift {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// Bounds the chain of pointers and handles that one use makes again.
constexpr unsigned longest_remade_chain = 64;

class Spiller : passes::Rewriter {
public:
    explicit Spiller(Context& context)
        : Rewriter(context.module),
          context_(context),
          is_closed_(context.arena.make_array<bool>(context.module.block_count())),
          variables_(context.arena.make_array<ValueId>(context.module.value_count())) {}

    void run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            function = ir::FunctionId(index);
            visit_block(module[function].body);
        }
    }

private:
    void visit_block(BlockId block) {
        for (const ValueId id : ir::InstructionsOf(module, block)) {
            for (const ir::Operand& use : module[id].operands) {
                if (is_hidden(use)) {
                    bring_operands(id, id, 0);
                    break;
                }
            }
            if (module[id].opcode.is_region()) {
                visit_region(id);
            }
        }
    }

    void visit_region(ValueId id) {
        const ir::Operands operands = module[id].operands;
        const bool is_loop = module[id].opcode == Native::Loop;
        for (size_t index = 0; index < operands.size(); ++index) {
            if (operands[index].kind == ir::OperandKind::Block) {
                visit_block(operands[index].block());
                is_closed_[operands[index].word] = !is_loop || index >= ir::LoopBody;
            }
        }
        if (is_loop) {
            is_closed_[operands[ir::LoopInit].word] = true;
            is_closed_[operands[ir::LoopCondition].word] = true;
        }
    }

    bool is_hidden(ir::Operand use) const {
        return use.is_value() && module[use.value()].block && is_closed_[module[use.value()].block.index()];
    }

    /// Makes the operands of `id` visible before `user`.
    [[gnu::cold]] void bring_operands(ValueId id, ValueId user, unsigned depth) {
        for (ir::Operand& use : module[id].operands) {
            if (is_hidden(use)) {
                use = is_remade(use.value()) ? remake(use.value(), user, depth) : reload(use.value(), user);
            }
        }
    }

    bool is_remade(ValueId value) const {
        const ir::Type& type = types[types.innermost_element(type_of(value))];
        return (type.kind == ir::TypeKind::Pointer && !type.is_address()) || passes::is_handle(type) ||
               module[value].opcode == Op::Undef;
    }

    bool gives_same_again(ValueId value) const {
        if (module[value].opcode == Op::Load) {
            return module.type_of(operand(value, 0)).storage == spirv::StorageClass::UniformConstant;
        }
        return module[value].opcode.is_spirv() && ir::effects_of(module[value].opcode).empty();
    }

    ValueId remake(ValueId value, ValueId user, unsigned depth) {
        if (depth == longest_remade_chain || !gives_same_again(value) || context_.has_failed()) {
            context_.refuse("a pointer or a handle of this kind that is used outside the construct that makes it");
            return value;
        }
        const ir::Instruction model = module[value];
        const ValueId copy = module.add(model.opcode, model.type, model.operands, module.span(value));
        module[copy].flags = model.flags;
        module[copy].declaration = model.declaration;
        bring_operands(copy, user, depth + 1);
        module.insert(copy, module[user].block, user);
        return copy;
    }

    ValueId reload(ValueId value, ValueId user) {
        const ir::Flags flags = module[value].flags & ir::Flags{ir::Flag::Relaxed, ir::Flag::NonUniform};
        ValueId& variable = variables_[value.index()];
        if (!variable) {
            go_after(value);
            while (passes::is_receiver(module, position.before)) {
                position.before = module[position.before].next;
            }
            variable = local_variable(type_of(value));
            module[variable].flags = flags & ir::Flags{ir::Flag::Relaxed};
            store(variable, value);
        }
        go_before(user);
        const ValueId copy = load(variable);
        module[copy].flags = flags;
        return copy;
    }

    Context& context_;
    std::span<bool> is_closed_;     ///< By block: its values are no longer visible.
    std::span<ValueId> variables_;  ///< By value.
};

}  // namespace

void spill_escaping_values(Context& context) {
    if (context.may_have_escaping_values) {
        Spiller(context).run();
    }
}

}  // namespace sheen::lift

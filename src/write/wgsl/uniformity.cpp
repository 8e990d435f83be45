// WGSL refuses a barrier unless it can prove that control flow is uniform there (WGSL, section 15.2), and unlike for
// derivatives that cannot be turned off.

#include <algorithm>
#include <utility>

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "write/wgsl/emitter.h"

namespace sheen::write::wgsl {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::Op;

/// It heeds neither the order of assignments nor which call a function runs for, so it finds at least what WGSL does.
class Analysis {
public:
    explicit Analysis(Emitter& emitter)
        : emitter_(emitter),
          module_(emitter.module),
          order_(passes::order_calls(module_, emitter.entry(), emitter.arena)),
          varies_(emitter.arena.make_array<bool>(module_.value_count())),
          functions_(emitter.arena.make_array<FunctionFacts>(module_.function_count())) {}

    void run() {
        for (const ValueId id : ir::InstructionsOf(module_, module_.globals)) {
            varies_[id.index()] = module_[id].opcode == Native::Variable && may_vary(id);
        }
        // Each round carries the facts one assignment or one call further back.
        constexpr int most_rounds = 200;
        for (int round = 0; std::exchange(has_changed_, false) && !emitter_.has_failed(); ++round) {
            for (const ir::FunctionId function : order_) {
                function_ = &functions_[function.index()];
                has_left_ = round == most_rounds;
                visit(module_[function].body, function_->is_called_apart);
            }
        }
    }

private:
    struct FunctionFacts {
        bool is_called_apart = false;
        bool result_varies = false;
    };

    bool may_vary(ValueId variable) const {
        const std::optional<BuiltIn> builtin = emitter_.builtin_of(variable);
        if (builtin) {
            return builtin != BuiltIn::WorkgroupId && builtin != BuiltIn::NumWorkgroups;
        }
        const text::Resource* resource = emitter_.resource_of(variable);
        return resource != nullptr ? resource->is_writable : !emitter_.is_table(variable);
    }

    void raise(bool& fact, bool holds) {
        has_changed_ = has_changed_ || (holds && !fact);
        fact = fact || holds;
    }

    bool has_varying_operand(ValueId id) const {
        return std::ranges::any_of(module_[id].operands,
                                   [&](const ir::Operand& each) { return each.is_value() && varies_[each.word]; });
    }

    void visit_call(ValueId call, bool is_apart) {
        const ir::FunctionId callee = module_[call].operands[0].function();
        raise(functions_[callee.index()].is_called_apart, is_apart);
        ValueId parameter = module_[module_[callee].body].first;
        for (const ir::Operand& argument : module_[call].operands.subspan(1)) {
            raise(varies_[parameter.index()], varies_[argument.word]);
            if (module_.type_of(parameter).kind == ir::TypeKind::Pointer) {
                raise(varies_[passes::root_of(module_, argument.value()).index()],
                      varies_[parameter.index()] || is_apart);
            }
            parameter = module_[parameter].next;
        }
        raise(varies_[call.index()], is_apart || functions_[callee.index()].result_varies);
    }

    /// A region varies if only some invocations leave it, or go on to its next block.
    void visit_region(ValueId id, bool is_apart) {
        const bool had_left = has_left_;
        const bool is_split = has_varying_operand(id);
        for (const ir::Operand& operand : module_[id].operands) {
            if (operand.kind == ir::OperandKind::Block) {
                visit(operand.block(),
                      is_apart || is_split || (varies_[id.index()] && module_[id].opcode != Native::If));
            }
        }
        raise(varies_[id.index()], has_left_ && !had_left && module_[id].opcode == Native::Loop);
    }

    void visit_instruction(ValueId id, bool is_apart) {
        const ir::Instruction& instruction = module_[id];
        const ir::Effects effects = ir::effects_of(instruction.opcode);
        const bool varies = is_apart || has_varying_operand(id);
        if (effects.has(ir::Effect::Region)) {
            visit_region(id, is_apart);
        } else if (instruction.opcode == Native::Call) {
            visit_call(id, is_apart);
        } else if (instruction.opcode == Op::Store) {
            const ValueId root = passes::root_of(module_, instruction.operands[0].value());
            raise(varies_[root.index()], varies);
        } else if (passes::is_return(instruction.opcode)) {
            raise(function_->result_varies, varies);
            has_left_ = has_left_ || is_apart;
        } else if (effects.has(ir::Effect::Terminates) && instruction.opcode.as_native() != Native::None) {
            raise(varies_[instruction.operands[0].word], varies);
        } else if (instruction.opcode == Native::Result) {
            raise(varies_[id.index()], varies_[instruction.previous.index()]);
        } else if (instruction.opcode == Op::ControlBarrier && is_apart) {
            emitter_.span = module_.span(id);
            emitter_.refuse("barriers that it cannot prove all invocations to reach together")
                .note({},
                      "a branch or a 'return' before a barrier may depend only on constants, uniforms, 'readonly' "
                      "buffers and the workgroup's id");
        } else if (instruction.opcode != Native::Parameter && instruction.opcode != Native::Declare) {
            raise(varies_[id.index()], varies || (instruction.opcode != Op::Load &&
                                                  effects.has_any({ir::Effect::Reads, ir::Effect::Convergent})));
        }
    }

    void visit(ir::BlockId block, bool is_apart) {
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            visit_instruction(id, is_apart || has_left_);
        }
    }

    Emitter& emitter_;
    const ir::Module& module_;
    std::span<const ir::FunctionId> order_;
    std::span<bool> varies_;  ///< By value. Of a pointer: what it points to may vary, or the place itself.
    std::span<FunctionFacts> functions_;
    FunctionFacts* function_ = nullptr;
    bool has_left_ = false;  ///< Some invocations may have returned.
    bool has_changed_ = true;
};

}  // namespace

void check_uniformity(Emitter& emitter) {
    if (emitter.module.may_have({Op::ControlBarrier})) {
        Analysis(emitter).run();
    }
}

}  // namespace sheen::write::wgsl

#include "passes/legalize/zero_locals.h"

#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// What the code does with a local variable or a parameter. Places count the instructions of `code_in_order`.
struct Life {
    ValueId declare;
    ValueId first_use;
    uint32_t first_place = 0;
    uint32_t last_place = 0;
};

struct BlockFacts {
    ValueId region;
    uint32_t last_place = 0;
};

class LocalZeroing {
public:
    LocalZeroing(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics)
        : module_(module),
          builder_(module),
          stores_(builder_, style, diagnostics),
          lives_(module.arena.make_array<Life>(module.value_count())),
          blocks_(module.arena.make_array<BlockFacts>(module.block_count())) {}

    void run(ir::FunctionId function) {
        builder_.function = function;
        body_ = module_[function].body;
        const std::span<const ValueId> code = code_in_order(module_, function);
        survey(code);
        ArenaVector<ValueId> variables;
        for (const ValueId variable : ir::InstructionsOf(module_, module_[function].variables)) {
            variables.push_back(module_.arena, variable);
        }
        for (start_ = code.front(); module_[start_].opcode == Native::Parameter;) {
            start_ = module_[start_].next;
        }
        for (const ValueId id : code) {
            if (module_[id].opcode == Native::Parameter && module_[id].flags.has(ir::Flag::Out)) {
                zero_parameter(id);
            }
        }
        for (const ValueId variable : variables) {
            zero_variable(variable);
        }
        for (const ValueId id : code) {
            if (module_[id].opcode == Op::ReturnValue && module_[module_[id].operands[0].value()].opcode == Op::Undef) {
                return_zero(id);
            }
        }
    }

private:
    void survey(std::span<const ValueId> code) {
        first_return_ = static_cast<uint32_t>(code.size());
        for (uint32_t place = 0; place < code.size(); ++place) {
            const ir::Instruction& instruction = module_[code[place]];
            blocks_[instruction.block.index()].last_place = place;
            if (is_return(instruction.opcode)) {
                first_return_ = std::min(first_return_, place);
            }
            for (const ir::Operand& operand : instruction.operands) {
                if (operand.kind == ir::OperandKind::Block) {
                    blocks_[operand.word].region = code[place];
                } else if (operand.is_value()) {
                    note_use(lives_[operand.word], code[place], place);
                }
            }
        }
    }

    void note_use(Life& life, ValueId user, uint32_t place) const {
        if (module_[user].opcode == Native::Declare) {
            life.declare = user;
            return;
        }
        if (!life.first_use) {
            life.first_use = user;
            life.first_place = place;
        }
        life.last_place = place;
    }

    /// Whether all that follows in `block` comes after a store of the whole.
    bool is_assigned_first(ValueId variable, ir::BlockId block) const {
        const ValueId use = lives_[variable.index()].first_use;
        return use && module_[use].opcode == Op::Store && module_[use].block == block;
    }

    void zero_parameter(ValueId parameter) {
        if (!is_assigned_first(parameter, body_) || first_return_ < lives_[parameter.index()].first_place) {
            fill_before(parameter, start_);
        }
    }

    void zero_variable(ValueId variable) {
        const Life& life = lives_[variable.index()];
        // What lowering makes without a name is assigned before it is read.
        const bool is_temporary =
            !module_.source.is_lifted && !life.declare && module_.declaration(variable) == nullptr;
        if (!life.first_use || is_temporary || !module_[variable].operands.empty()) {
            return;
        }
        const ir::BlockId home = life.declare ? module_[life.declare].block : body_;
        const BlockFacts& facts = blocks_[home.index()];
        if (facts.region && module_[facts.region].opcode == Native::Switch && life.last_place > facts.last_place) {
            // A later clause sees the variable, and is reached without passing its declaration.
            hoist(variable, facts.region);
        } else if (!is_assigned_first(variable, home)) {
            fill_before(variable, life.declare ? module_[life.declare].next : start_);
        }
    }

    void hoist(ValueId variable, ValueId region) {
        const ValueId declare = lives_[variable.index()].declare;
        if (!is_assigned_first(variable, module_[declare].block)) {
            fill_before(variable, module_[declare].next);
        }
        module_.remove(declare);
        module_.insert(declare, module_[region].block, region);
        fill_before(variable, region);
    }

    void fill_before(ValueId variable, ValueId instruction) {
        build_before(builder_, instruction);
        builder_.span = module_.span(variable);
        stores_.fill(variable);
    }

    void return_zero(ValueId exit) {
        const ValueId undefined = module_[exit].operands[0].value();
        const ir::TypeId type = module_[undefined].type;
        build_before(builder_, exit);
        ValueId zero = stores_.zero_of(type);
        if (!zero) {
            const ValueId result = builder_.local_variable(type, "result");
            builder_.emit(Native::Declare, {}, {result});
            stores_.fill(result);
            zero = builder_.load(result);
        }
        module_[exit].operands[0] = zero;
        const Life& life = lives_[undefined.index()];
        if (module_[undefined].block != module_.globals && life.first_place == life.last_place) {
            module_.remove(undefined);
        }
    }

    ir::Module& module_;
    ir::Builder builder_;
    ZeroStores stores_;
    std::span<Life> lives_;         ///< By value.
    std::span<BlockFacts> blocks_;  ///< By block.
    ir::BlockId body_;
    ValueId start_;  ///< The first instruction after the parameters.
    uint32_t first_return_ = 0;
};

}  // namespace

void zero_locals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics) {
    LocalZeroing zeroing(module, style, diagnostics);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        zeroing.run(ir::FunctionId(index));
    }
}

}  // namespace sheen::passes

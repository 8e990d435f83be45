#include "passes/legalize/counter_bounds.h"

#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// The sum of two numbers below this cannot overflow.
constexpr uint64_t small_limit = 1U << 30U;

struct Counter {
    uint32_t other_use_count = 0;  ///< Of what is neither a load nor its `Declare`.
    OptionalNumber bound;          ///< While the walk is in the body of its loop.
};

class BoundFinder {
public:
    explicit BoundFinder(ir::Module& module)
        : module_(module),
          counters_(module.arena.make_array<Counter>(module.value_count())),
          loops_(module.arena.make_array<ValueId>(module.block_count())),
          bounds_(module.arena.make_array<OptionalNumber>(module.value_count())) {}

    std::span<const OptionalNumber> run() {
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            const std::span<const ValueId> code = code_in_order(module_, ir::FunctionId(index));
            for (const ValueId id : code) {
                count_uses(module_[id]);
            }
            for (const ValueId id : code) {
                visit(id);
            }
        }
        return bounds_;
    }

private:
    void count_uses(const ir::Instruction& user) {
        for (const ir::Operand& operand : user.operands) {
            if (operand.is_value() && user.opcode != Op::Load && user.opcode != Native::Declare) {
                ++counters_[operand.word].other_use_count;
            }
        }
    }

    void visit(ValueId id) {
        const ir::Instruction& instruction = module_[id];
        const ValueId loop = loops_[instruction.block.index()];
        if (instruction.opcode == Op::Load) {
            bounds_[id.index()] = counters_[instruction.operands[0].word].bound;
        } else if (instruction.opcode == Native::Loop) {
            loops_[instruction.operands[ir::LoopCondition].word] = id;
            loops_[instruction.operands[ir::LoopBody].word] = id;
        } else if (loop && !instruction.next) {
            const bool enters_body = instruction.block == part_of(loop, ir::LoopCondition);
            note_bound(loop, enters_body);
        }
    }

    ir::BlockId part_of(ValueId loop, ir::LoopPart part) const {
        return module_[loop].operands[part].block();
    }

    OptionalNumber small_constant(ir::Operand operand) const {
        const ValueId value = operand.value();
        const bool is_small = module_[value].opcode == Native::Constant &&
                              bit_width(module_.type_of(value).scalar) == 32 &&
                              module_.scalar(value).bits < small_limit;
        return is_small ? static_cast<uint32_t>(module_.scalar(value).bits) : OptionalNumber();
    }

    ValueId variable_loaded_by(ir::Operand operand) const {
        const ir::Instruction& load = module_[operand.value()];
        return load.opcode == Op::Load ? load.operands[0].value() : ValueId();
    }

    /// What a block stores into the variable, or null.
    const ir::Operand* find_stored(ir::BlockId block, ValueId variable) const {
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            if (module_[id].opcode == Op::Store && module_[id].operands[0].value() == variable) {
                return &module_[id].operands[1];
            }
        }
        return nullptr;
    }

    bool counts_up(ValueId loop, ValueId variable) const {
        const bool is_local =
            module_[variable].opcode == Native::Variable && module_[variable].block != module_.globals;
        if (!is_local || counters_[variable.index()].other_use_count != 2) {
            return false;
        }
        const ir::Operand* first = find_stored(part_of(loop, ir::LoopInit), variable);
        const ir::Operand* next = find_stored(part_of(loop, ir::LoopStep), variable);
        if (first == nullptr || next == nullptr || !small_constant(*first)) {
            return false;
        }
        const ir::Instruction& sum = module_[next->value()];
        return sum.opcode == Op::IAdd && variable_loaded_by(sum.operands[0]) == variable &&
               small_constant(sum.operands[1]);
    }

    void note_bound(ValueId loop, bool enters_body) {
        const ir::Instruction& test = module_[module_[part_of(loop, ir::LoopCondition)].last];
        if (test.opcode != Native::NextIf) {
            return;
        }
        const ir::Instruction& comparison = module_[test.operands[1].value()];
        const bool is_inclusive = comparison.opcode == Op::SLessThanEqual || comparison.opcode == Op::ULessThanEqual;
        if (!is_inclusive && comparison.opcode != Op::SLessThan && comparison.opcode != Op::ULessThan) {
            return;
        }
        const ValueId variable = variable_loaded_by(comparison.operands[0]);
        const OptionalNumber limit = small_constant(comparison.operands[1]);
        if (variable && limit && counts_up(loop, variable)) {
            counters_[variable.index()].bound = enters_body ? *limit + (is_inclusive ? 1 : 0) : OptionalNumber();
        }
    }

    ir::Module& module_;
    std::span<Counter> counters_;  ///< By value.
    std::span<ValueId> loops_;     ///< By block, for conditions and bodies.
    std::span<OptionalNumber> bounds_;
};

}  // namespace

std::span<const OptionalNumber> find_counter_bounds(ir::Module& module) {
    return BoundFinder(module).run();
}

}  // namespace sheen::passes

// Unrolls the loops that ask for it, where constants decide how often the test holds. Each round is a copy of the
// loop's blocks, and all stand in one breakable block, which is what a `break` then leaves.

#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/legalize/clone.h"
#include "passes/optimize/context.h"
#include "passes/optimize/region_editor.h"
#include "passes/optimize/simplify/numbers.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using simplification::Numbers;

constexpr uint32_t most_rounds = 1024;

/// A module is unrolled only while it has fewer instructions than this. Drivers may take the hint further.
constexpr uint64_t most_instructions = 200'000;

/// How many operations may stand between a counter and its test or its next value.
constexpr unsigned deepest_expression = 4;

/// Runs a loop's test and the steps of one counter on constants.
class Counter {
public:
    Counter(RegionEditor& editor, ValueId loop) : editor_(editor), module_(editor.module), loop_(loop) {}

    /// How often the body starts, if nothing leaves the loop early.
    OptionalNumber count_rounds() {
        const Junction entries = editor_.junction_before(loop_, ir::LoopCondition);
        const ValueId start = module_[editor_.block_of(loop_, ir::LoopInit)].last;
        const ValueId back = module_[editor_.block_of(loop_, ir::LoopStep)].last;
        const ValueId test = module_[editor_.block_of(loop_, ir::LoopCondition)].last;
        if (entries.jumps.size() != 2 || !is_jump(module_, start, Native::Next, loop_) ||
            !is_jump(module_, back, Native::Next, loop_) || !is_jump(module_, test, Native::NextIf, loop_)) {
            return {};
        }
        step_inputs_ = editor_.junction_before(loop_, ir::LoopStep);
        for (size_t index = 0; index < entries.receivers.size(); ++index) {
            counter_ = entries.receivers[index];
            const ValueId first = editor_.operand(start, index + 1);
            if (const OptionalNumber rounds = run(first, editor_.operand(test, 1), editor_.operand(back, index + 1))) {
                return rounds;
            }
        }
        return {};
    }

private:
    OptionalNumber run(ValueId first, ValueId condition, ValueId next) {
        if (module_[editor_.resolved(first)].opcode != Native::Constant) {
            return {};
        }
        std::optional<Numbers> value = evaluate(first, 0);
        for (uint32_t round = 0; value && round <= most_rounds; ++round) {
            current_ = *value;
            const std::optional<Numbers> holds = evaluate(condition, 0);
            if (!holds) {
                return {};
            }
            if (!(*holds)[0].as_bool()) {
                return round;
            }
            value = evaluate(next, 0);
        }
        return {};
    }

    /// What the body passes to a parameter of the step, if there is just one way there. Else the value itself.
    ValueId passed_value(ValueId value) const {
        const auto found = std::ranges::find(step_inputs_.receivers, value);
        if (found == step_inputs_.receivers.end() || step_inputs_.jumps.size() != 1) {
            return value;
        }
        const auto index = static_cast<size_t>(found - step_inputs_.receivers.begin());
        return editor_.resolved(editor_.values_for(step_inputs_, step_inputs_.jumps[0])[index].value());
    }

    std::optional<Numbers> evaluate(ValueId value, unsigned depth) const {
        value = passed_value(editor_.resolved(value));
        const ir::Instruction& instruction = module_[value];
        if (value == counter_) {
            return current_;
        }
        if (instruction.opcode == Native::Constant) {
            return simplification::read_numbers(module_, value);
        }
        const size_t count = instruction.operands.size();
        if (depth == deepest_expression || instruction.block == module_.globals || !instruction.opcode.is_spirv() ||
            count == 0 || count > 2 || module_.type_of(value).kind != ir::TypeKind::Scalar) {
            return std::nullopt;
        }
        Numbers operands[2];
        for (size_t index = 0; index < count; ++index) {
            const ir::Operand operand = instruction.operands[index];
            const std::optional<Numbers> known =
                operand.is_value() ? evaluate(operand.value(), depth + 1) : std::nullopt;
            if (!known) {
                return std::nullopt;
            }
            operands[index] = *known;
        }
        Numbers result(module_.types, instruction.type);
        const bool is_known = evaluate_operation(instruction.opcode.as_spirv(), {operands, count}, result);
        return is_known && result.is_ordinary() ? std::optional(result) : std::nullopt;
    }

    RegionEditor& editor_;
    const ir::Module& module_;
    ValueId loop_;
    Junction step_inputs_;
    ValueId counter_;
    Numbers current_;
};

bool asks_for_unrolling(const ir::Instruction& loop) {
    return loop.opcode == Native::Loop && loop.operands.size() > ir::LoopControl &&
           has_any(static_cast<spirv::LoopControl>(loop.operands[ir::LoopControl].word), spirv::LoopControl::Unroll);
}

class Unroller : RegionEditor {
public:
    Unroller(ir::Module& target, Arena& arena) : RegionEditor(target, arena), cloner_(target, arena) {}

    bool run() {
        bool has_changed = false;
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_regions(module[ir::FunctionId(index)].body, [&](ValueId id) {
                if (!asks_for_unrolling(module[id])) {
                    return;
                }
                const OptionalNumber rounds = Counter(*this, id).count_rounds();
                if (rounds && module.value_count() + (*rounds + uint64_t{1}) * size_of(id) <= most_instructions) {
                    unroll(id, *rounds);
                    has_changed = true;
                }
            });
        }
        return has_changed;
    }

private:
    uint64_t size_of(ValueId loop) const {
        uint64_t size = 0;
        for (const ir::LoopPart part : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            walk(module, block_of(loop, part), [&](ValueId) { ++size; });
        }
        return size;
    }

    /// A copy of one block of the loop, whose parameters are `values`.
    BlockId copy_part(ValueId loop, ir::LoopPart part, ir::Operands values) {
        const BlockId copy = cloner_.clone_block(block_of(loop, part));
        adopt(copy, loop);
        forward(parameters_of(copy), values);
        return copy;
    }

    /// Appends one round, or just the test if that fails. Returns the values for the next.
    std::optional<ir::Operands> add_round(ValueId loop, ir::Operands carried, bool holds) {
        const std::span<const ValueId> body_parameters = parameters_of(block_of(loop, ir::LoopBody));
        cloner_.reset();
        const BlockId condition = copy_part(loop, ir::LoopCondition, carried);
        decide_test(module[condition].last, holds, body_parameters.size());
        std::optional<ir::Operands> values = chain_block(condition, loop, body_parameters);
        if (values) {
            const BlockId body = copy_part(loop, ir::LoopBody, *values);
            values = chain_block(body, loop, parameters_of(block_of(loop, ir::LoopStep)));
        }
        if (values) {
            const BlockId step = copy_part(loop, ir::LoopStep, *values);
            values = chain_block(step, loop, parameters_of(block_of(loop, ir::LoopCondition)));
        }
        return values;
    }

    void unroll(ValueId loop, uint32_t rounds) {
        const BlockId chain = add_block_to(loop);
        position = {chain};
        std::optional<ir::Operands> values =
            chain_block(block_of(loop, ir::LoopInit), loop, parameters_of(block_of(loop, ir::LoopCondition)));
        for (uint32_t round = 0; values; ++round) {
            values = add_round(loop, *values, round < rounds);
        }
        for (const ir::LoopPart part : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            erase_from(module[block_of(loop, part)].first);
        }
        make_breakable(loop, chain);
    }

    Cloner cloner_;
};

}  // namespace

bool unroll_loops(ir::Module& module, OptimizeContext& context) {
    if (context.options.for_size || !module.may_have({Native::Loop})) {
        return false;
    }
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        if (module[ValueId(index)].block && asks_for_unrolling(module[ValueId(index)])) {
            return Unroller(module, context.scratch).run();
        }
    }
    return false;
}

}  // namespace sheen::passes

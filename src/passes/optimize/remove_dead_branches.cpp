#include "passes/optimize/remove_dead_branches.h"

#include <algorithm>

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/walk.h"
#include "passes/optimize/region_editor.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// How far into `&&`, `||` and `!` the outcome of a test is followed.
constexpr unsigned deepest_implication = 4;

/// Visits the code in the order of the text, so that what one branch decides is known at the next.
class BranchRemover : RegionEditor {
public:
    BranchRemover(ir::Module& target, OptimizeContext& context)
        : RegionEditor(target, context.scratch),
          options_(context.options),
          truths_(scratch.make_array<Truth>(target.value_count())) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_block(module[ir::FunctionId(index)].body);
        }
        return has_changed_;
    }

private:
    enum class Truth : uint8_t { Unknown, False, True };

    Truth truth_of(ValueId value) const {
        return value.index() < truths_.size() ? truths_[value.index()] : Truth::Unknown;
    }

    void assume(ValueId condition, bool holds, unsigned depth = 0) {
        if (condition.index() >= truths_.size() || module.is_constant(condition) ||
            truth_of(condition) != Truth::Unknown) {
            return;
        }
        truths_[condition.index()] = holds ? Truth::True : Truth::False;
        assumed_.push_back(scratch, condition);
        const ir::Opcode opcode = module[condition].opcode;
        if (depth == deepest_implication) {
            return;
        }
        if (opcode == Op::LogicalNot) {
            assume(operand(condition, 0), !holds, depth + 1);
        } else if (opcode == (holds ? Op::LogicalAnd : Op::LogicalOr)) {
            assume(operand(condition, 0), holds, depth + 1);
            assume(operand(condition, 1), holds, depth + 1);
        }
    }

    void forget_since(size_t count) {
        while (assumed_.size() > count) {
            truths_[assumed_.back().index()] = Truth::Unknown;
            assumed_.pop_back();
        }
    }

    /// Whether a constant in place of a condition lets the instruction be simplified.
    static bool gains_by_constants(ir::Opcode opcode) {
        const Op op = opcode.as_spirv();
        return opcode == Native::If || (op >= Op::LogicalEqual && op <= Op::Select);
    }

    void update_operands(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        const std::span<ir::Operand> operands = module[id].operands;
        for (size_t place = 0; place < operands.size(); ++place) {
            if (!operands[place].is_value()) {
                continue;
            }
            const ValueId value = resolved(operands[place].value());
            operands[place] = value;
            const Truth truth = truth_of(value);
            if (truth != Truth::Unknown && (gains_by_constants(opcode) || (opcode == Native::NextIf && place == 1))) {
                operands[place] = bool_constant(truth == Truth::True);
                has_changed_ = true;
            }
        }
    }

    void visit_block(BlockId block) {
        const size_t assumed_count = assumed_.size();
        for (ValueId id = module[block].first; id && module[id].block;) {
            update_operands(id);
            if (is_region(module[id].opcode)) {
                const ValueId next = after_results(id);
                visit_region(id);
                id = next;
                continue;
            }
            if (module[id].opcode == Native::NextIf) {
                visit_test(id);
                break;
            }
            id = module[id].next;
        }
        forget_since(assumed_count);
    }

    void visit_test(ValueId jump) {
        const ValueId condition = operand(jump, 1);
        if (module.is_constant(condition)) {
            const size_t parameter_count = module[jump].operands.size() - 2 - results_of(operand(jump, 0)).size();
            decide_test(jump, module.scalar(condition).as_bool(), parameter_count);
            has_changed_ = true;
        }
    }

    void visit_region(ValueId id) {
        if (module[id].opcode == Native::If && module.is_constant(operand(id, 0))) {
            decide_if(id);
        } else if (module[id].opcode == Native::Switch && module.is_constant(operand(id, 0))) {
            decide_switch(id);
        }
        if (module[id].opcode == Native::If) {
            visit_if(id);
        } else if (module[id].opcode == Native::Loop) {
            visit_loop(id);
        } else if (module[id].opcode == Native::Switch) {
            visit_switch(id);
        } else {
            visit_block(block_of(id, 0));
        }
        if (module[id].opcode == Native::Breakable && dissolve(id)) {
            has_changed_ = true;
        } else if (!is_left(id)) {
            end_block_after(id);
        } else if (module[module[id].next].opcode == Native::Result) {
            forward_single_values(junction_after(id), id);
        }
    }

    void end_block_after(ValueId region) {
        if (module[module[region].next].opcode == Op::Unreachable) {
            return;
        }
        erase_from(module[region].next);
        go_after(region);
        emit(Op::Unreachable, {});
        has_changed_ = true;
    }

    void decide_if(ValueId id) {
        const bool holds = module.scalar(operand(id, 0)).as_bool();
        erase_from(module[block_of(id, holds ? 2 : 1)].first);
        make_breakable(id, block_of(id, holds ? 1 : 2));
        has_changed_ = true;
    }

    void visit_if(ValueId id) {
        const ValueId condition = operand(id, 0);
        for (const bool holds : {true, false}) {
            const size_t assumed_count = assumed_.size();
            assume(condition, holds);
            visit_block(block_of(id, holds ? 1 : 2));
            forget_since(assumed_count);
        }
        // What follows an `If` that only one side leaves knows which side that was.
        if (const std::span<const ValueId> exits = jumps_to(id); exits.size() == 1) {
            assume(condition, block_around(exits[0], id) == block_of(id, 1));
        }
    }

    /// The place of the label that a constant selector goes to, or the number of operands if there is none.
    size_t find_label(ValueId id) const {
        const ir::Operands operands = module[id].operands;
        const Scalar selector = module.scalar(operands[0].value());
        const uint64_t mask = ~uint64_t{0} >> (64 - bit_width(module.type_of(operands[0].value()).scalar));
        size_t found = operands.size();
        for (size_t place = 1; place < operands.size(); ++place) {
            if (operands[place].kind == ir::OperandKind::Literal) {
                found = place;
            } else if (operands[place].is_value() &&
                       ((module.scalar(operands[place].value()).bits ^ selector.bits) & mask) == 0) {
                return place;
            }
        }
        return found;
    }

    void decide_switch(ValueId id) {
        const ir::Operands operands = module[id].operands;
        const size_t label = find_label(id);
        const BlockId chain = add_block_to(id);
        position = {chain};
        span = module.span(id);
        bool is_running = true;
        for (size_t place = 1; place < operands.size(); ++place) {
            if (operands[place].kind != ir::OperandKind::Block) {
                continue;
            }
            if (is_running && place > label) {
                is_running = chain_block(operands[place].block(), id, {}).has_value();
            } else {
                erase_from(module[operands[place].block()].first);
            }
        }
        if (is_running) {
            add_jump(Native::Exit, id);
        }
        make_breakable(id, chain);
        has_changed_ = true;
    }

    void visit_switch(ValueId id) {
        for (const ir::Operand& part : module[id].operands) {
            if (part.kind == ir::OperandKind::Block) {
                visit_block(part.block());
            }
        }
    }

    /// Whether a block of a loop has a way on to the next.
    bool goes_on(ValueId loop, ir::LoopPart part) {
        return std::ranges::any_of(jumps_to(loop), [&](ValueId jump) {
            return module[jump].opcode != Native::Exit && block_around(jump, loop) == block_of(loop, part);
        });
    }

    void visit_loop(ValueId loop) {
        const bool must_stay = options_.keeps_counted_loops && find_counted_loop(module, loop);
        for (const ir::LoopPart part : {ir::LoopInit, ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            if (part > ir::LoopCondition) {
                forward_single_parameters(loop, part);
            }
            visit_block(block_of(loop, part));
            if (!must_stay && !goes_on(loop, part)) {
                straighten(loop);
                return;
            }
        }
        forward_single_parameters(loop, ir::LoopCondition);
    }

    /// Makes a loop that never repeats a breakable block.
    void straighten(ValueId loop) {
        const BlockId chain = add_block_to(loop);
        position = {chain};
        std::optional<ir::Operands> values = ir::Operands();
        for (unsigned part = ir::LoopInit; part <= ir::LoopStep; ++part) {
            const BlockId block = block_of(loop, part);
            if (!values) {
                erase_from(module[block].first);
                continue;
            }
            forward(parameters_of(block), *values);
            const bool is_last = part == ir::LoopStep;
            values = chain_block(block, loop,
                                 is_last ? std::span<const ValueId>() : parameters_of(block_of(loop, part + 1)));
        }
        make_breakable(loop, chain);
        has_changed_ = true;
    }

    void forward_single_parameters(ValueId loop, ir::LoopPart part) {
        if (module[module[block_of(loop, part)].first].opcode == Native::Parameter) {
            forward_single_values(junction_before(loop, part), loop);
        }
    }

    /// The one value, other than the receiver itself, that the jumps pass to it. None if there are more.
    ValueId single_value(const Junction& junction, size_t index) const {
        ValueId single;
        for (const ValueId jump : junction.jumps) {
            const ValueId value = resolved(values_for(junction, jump)[index].value());
            if (value == junction.receivers[index]) {
                continue;
            }
            if (single && value != single) {
                return {};
            }
            single = value;
        }
        return single;
    }

    bool is_visible_at(ValueId receiver, ValueId value, ValueId region) const {
        const BlockId block = module[value].block;
        if (!block_around(value, region)) {
            return true;
        }
        if (module[receiver].opcode == Native::Result || block == module[receiver].block) {
            return false;
        }
        return block == block_of(region, ir::LoopInit) || block == block_of(region, ir::LoopCondition);
    }

    void forward_single_values(const Junction& junction, ValueId region) {
        bool has_forwarded = false;
        for (size_t index = 0; index < junction.receivers.size(); ++index) {
            const ValueId value = single_value(junction, index);
            if (value && is_visible_at(junction.receivers[index], value, region)) {
                forward(junction.receivers[index], value);
                has_forwarded = true;
            }
        }
        if (has_forwarded) {
            drop_removed_receivers(junction);
            has_changed_ = true;
        }
    }

    const OptimizeOptions& options_;
    std::span<Truth> truths_;  ///< By value: what is known of it at the place that is being visited.
    ArenaVector<ValueId> assumed_;
    bool has_changed_ = false;
};

}  // namespace

bool remove_dead_branches(ir::Module& module, OptimizeContext& context) {
    return may_have_regions(module) && BranchRemover(module, context).run();
}

}  // namespace sheen::passes

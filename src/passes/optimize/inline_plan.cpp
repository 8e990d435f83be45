#include "passes/optimize/inline_plan.h"

#include <algorithm>

#include "passes/analysis/effects.h"
#include "passes/analysis/variable_accesses.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::FunctionId;
using ir::Native;
using ir::ValueId;

/// The module may grow by this many instructions, and by this many for each that it has.
constexpr uint64_t free_growth = 20'000;
constexpr uint64_t growth_factor = 3;

/// The most instructions of a function that is copied for speed. The first limit that keeps the budget counts.
constexpr uint64_t copy_limits[] = {UINT32_MAX, 256, 64};

/// The same for a function that is copied to save space.
constexpr uint64_t thrifty_copy_limit = 48;

/// OpFunction, OpLabel, the return and OpFunctionEnd.
constexpr uint64_t function_overhead = 4;

struct Size {
    uint64_t instructions = 0;
    uint64_t lasting = 0;  ///< Those that are likely to outlast promotion.
};

class Planner {
public:
    Planner(const ir::Module& module, OptimizeContext& context)
        : module_(module),
          options_(context.options),
          arena_(context.scratch),
          plans_(arena_.make_array<FunctionPlan>(module.function_count())),
          facts_(arena_.make_array<Facts>(module.function_count())),
          types_(summarize_types(module, arena_)) {}

    InlinePlan run() {
        uint64_t total = 0;
        for (uint32_t index = 0; index < plans_.size(); ++index) {
            survey(FunctionId(index));
            total += facts_[index].own.instructions;
        }
        for (const ir::EntryPoint& entry_point : module_.entry_points) {
            plans_[entry_point.function.index()].is_pinned = true;
        }
        keep_decorated_functions();
        order_functions();
        const uint64_t budget = free_growth + growth_factor * total;
        const auto fits = [&](uint64_t limit) {
            return choose(limit, budget);
        };
        if (options_.for_size || std::ranges::none_of(copy_limits, fits)) {
            choose(0, UINT64_MAX);
        }
        return {plans_, order_.span()};
    }

private:
    struct Facts {
        Size own;
        Size expanded;  ///< With what is inlined into it.
        uint32_t parameter_count = 0;
        uint32_t return_count = 0;
        bool keeps_calls = false;
    };

    void survey(FunctionId id) {
        const ir::Function& function = module_[id];
        FunctionPlan& plan = plans_[id.index()];
        Facts& facts = facts_[id.index()];
        ValueId first = module_[function.body].first;
        for (; module_[first].opcode == Native::Parameter; first = module_[first].next) {
            ++facts.parameter_count;
        }
        for (ValueId each = module_[function.variables].first; each; each = module_[each].next) {
            ++facts.own.instructions;
        }
        survey_block(function.body, 0, plan, facts);
        plan.returns_only_at_end = facts.return_count == 1 && is_return(module_[module_[function.body].last].opcode);
        const bool can_merge_results =
            module_.types[function.result].kind == ir::TypeKind::Void || types_[function.result.index()].is_plain;
        facts.keeps_calls = has_any(function.control, spirv::FunctionControl::DontInline) ||
                            (!plan.returns_only_at_end && !can_merge_results);
    }

    void survey_block(ir::BlockId block, uint32_t depth, FunctionPlan& plan, Facts& facts) {
        plan.depth = std::max(plan.depth, depth);
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            const ir::Instruction& instruction = module_[id];
            ++facts.own.instructions;
            facts.own.lasting += is_lasting(instruction) ? 1 : 0;
            facts.return_count += is_return(instruction.opcode) ? 1 : 0;
            const bool stops = !instruction.next && instruction.opcode.is_spirv() && !is_return(instruction.opcode);
            plan.may_stop = plan.may_stop || stops || instruction.opcode == Native::Inline;
            for (const ir::Operand& operand : instruction.operands) {
                if (operand.kind == ir::OperandKind::Block) {
                    survey_block(operand.block(), depth + 1, plan, facts);
                } else if (operand.kind == ir::OperandKind::Function && instruction.opcode == Native::Call) {
                    plan.callees.push_back(arena_, operand.function());
                    ++plans_[operand.word].call_count;
                } else if (operand.kind == ir::OperandKind::Function) {
                    plans_[operand.word].is_pinned = true;
                }
            }
        }
    }

    bool is_lasting(const ir::Instruction& instruction) const {
        if (is_plain_access(instruction.opcode)) {
            return module_.type_of(instruction.operands[0].value()).storage != spirv::StorageClass::Function;
        }
        return instruction.opcode != Native::Parameter && !is_return(instruction.opcode);
    }

    /// What inline SPIR-V says of a function or a parameter would be lost with it.
    void keep_decorated_functions() {
        if (module_.inline_decorations.empty()) {
            return;
        }
        const std::span<FunctionId> owners = arena_.make_array<FunctionId>(module_.block_count());
        for (uint32_t index = 0; index < plans_.size(); ++index) {
            owners[module_[FunctionId(index)].body.index()] = FunctionId(index);
        }
        for (const ir::InlineDecoration& decoration : module_.inline_decorations) {
            const ir::Operand target = decoration.target;
            if (target.kind == ir::OperandKind::Function) {
                facts_[target.word].keeps_calls = true;
            } else if (target.is_value() && module_[target.value()].opcode == Native::Parameter) {
                const ir::BlockId block = module_[target.value()].block;
                if (block && owners[block.index()]) {
                    facts_[owners[block.index()].index()].keeps_calls = true;
                }
            }
        }
    }

    void order_functions() {
        const std::span<uint32_t> seen_calls = arena_.make_array<uint32_t>(plans_.size());
        for (uint32_t index = 0; index < plans_.size(); ++index) {
            if (plans_[index].call_count == 0) {
                order_.push_back(arena_, FunctionId(index));
            }
        }
        for (uint32_t place = 0; place < order_.size(); ++place) {
            for (const FunctionId callee : plans_[order_[place].index()].callees) {
                if (++seen_calls[callee.index()] == plans_[callee.index()].call_count) {
                    order_.push_back(arena_, callee);
                }
            }
        }
    }

    /// Decides for callees first, and returns whether the growth stays within the budget.
    bool choose(uint64_t copy_limit, uint64_t budget) {
        uint64_t growth = 0;
        for (uint32_t place = order_.size(); place-- > 0 && growth <= budget;) {
            FunctionPlan& plan = plans_[order_[place].index()];
            Facts& facts = facts_[order_[place].index()];
            facts.expanded = expanded_size(plan, facts.own);
            plan.is_inlined = plan.call_count != 0 && !facts.keeps_calls &&
                              (facts.expanded.instructions <= copy_limit || saves_space(plan, facts));
            if (plan.is_inlined) {
                growth += added_copies(plan) * facts.expanded.instructions;
            }
        }
        return growth <= budget;
    }

    Size expanded_size(const FunctionPlan& plan, Size size) const {
        for (const FunctionId callee : plan.callees) {
            if (plans_[callee.index()].is_inlined) {
                size.instructions += facts_[callee.index()].expanded.instructions;
                size.lasting += facts_[callee.index()].expanded.lasting;
                --size.lasting;
            }
        }
        return size;
    }

    static uint64_t added_copies(const FunctionPlan& plan) {
        return plan.is_pinned ? plan.call_count : plan.call_count - 1;
    }

    static bool saves_space(const FunctionPlan& plan, const Facts& facts) {
        const uint64_t copies = added_copies(plan);
        const uint64_t saved = plan.call_count + function_overhead + facts.parameter_count;
        return copies == 0 ||
               (facts.expanded.instructions <= thrifty_copy_limit && copies * facts.expanded.lasting <= saved);
    }

    const ir::Module& module_;
    const OptimizeOptions& options_;
    Arena& arena_;
    std::span<FunctionPlan> plans_;
    std::span<Facts> facts_;
    std::span<const TypeSummary> types_;
    ArenaVector<FunctionId> order_;
};

}  // namespace

InlinePlan plan_inlining(const ir::Module& module, OptimizeContext& context) {
    return Planner(module, context).run();
}

}  // namespace sheen::passes

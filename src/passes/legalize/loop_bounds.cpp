#include "passes/legalize/loop_bounds.h"

#include <algorithm>
#include <optional>

#include "eval/arithmetic.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using Glsl = spirv::GlslStd450;
using ir::Native;
using ir::ValueId;
using spirv::Op;

constexpr int deepest_condition = 16;

std::optional<eval::Comparison> comparison_of(ir::Opcode opcode) {
    switch (opcode.as_spirv()) {
        case Op::SLessThan:
        case Op::FOrdLessThan:
            return eval::Comparison::Less;
        case Op::SLessThanEqual:
        case Op::FOrdLessThanEqual:
            return eval::Comparison::LessEqual;
        case Op::SGreaterThan:
        case Op::FOrdGreaterThan:
            return eval::Comparison::Greater;
        case Op::SGreaterThanEqual:
        case Op::FOrdGreaterThanEqual:
            return eval::Comparison::GreaterEqual;
        case Op::IEqual:
            return eval::Comparison::Equal;
        case Op::INotEqual:
        case Op::FUnordNotEqual:
            return eval::Comparison::NotEqual;
        default:
            return std::nullopt;
    }
}

std::optional<eval::Operator> operator_of(ir::Opcode opcode) {
    switch (opcode.as_spirv()) {
        case Op::IAdd:
        case Op::FAdd:
            return eval::Operator::Add;
        case Op::ISub:
        case Op::FSub:
            return eval::Operator::Subtract;
        case Op::IMul:
        case Op::FMul:
            return eval::Operator::Multiply;
        case Op::SDiv:
        case Op::FDiv:
            return eval::Operator::Divide;
        default:
            return std::nullopt;
    }
}

OptionalNumber least(OptionalNumber one, OptionalNumber other) {
    return one && other ? std::min(*one, *other) : (one ? one : other);
}

class Search {
public:
    Search(const ir::Module& module, ValueId loop) : module_(module), loop_(loop) {}

    OptionalNumber run(Tests tests) {
        OptionalNumber bound;
        visit_sure_code([&](ValueId id) {
            if (is_jump(module_, id, Native::NextIf, loop_)) {
                bound = least(bound, bound_while(operand(id, 1), true, 0));
            } else if (module_[id].opcode == Native::If && tests == Tests::All) {
                for (const bool side : {true, false}) {
                    bound = leaves(module_[id].operands[side ? 1 : 2].block())
                                ? least(bound, bound_while(operand(id, 0), !side, 0))
                                : bound;
                }
            }
        });
        return bound;
    }

private:
    ValueId operand(ValueId id, size_t index) const {
        return module_[id].operands[index].value();
    }

    ir::BlockId part(size_t index) const {
        return module_[loop_].operands[index].block();
    }

    /// Whether `test` holds for the instruction, or for any in its blocks.
    template <typename Test>
    bool holds_within(ValueId id, const Test& test) const {
        bool holds = test(id);
        for (const ir::Operand& each : module_[id].operands) {
            if (each.kind == ir::OperandKind::Block) {
                walk(module_, each.block(), [&](ValueId inner) { holds = holds || test(inner); });
            }
        }
        return holds;
    }

    bool may_continue(ValueId id) const {
        return holds_within(id, [&](ValueId each) { return is_jump(module_, each, Native::Next, loop_); });
    }

    /// Visits what each whole iteration runs exactly once.
    template <typename Visit>
    void visit_sure_code(const Visit& visit) const {
        for (const size_t index : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            for (ValueId id = module_[part(index)].first; id && !may_continue(id); id = module_[id].next) {
                visit(id);
            }
        }
    }

    bool leaves(ir::BlockId block) const {
        const ValueId last = module_[block].last;
        return is_jump(module_, last, Native::Exit, loop_) || is_return(module_[last].opcode);
    }

    bool may_write(ValueId id, ValueId variable) const {
        return module_[id].opcode != Op::Load && std::ranges::count(module_[id].operands, ir::Operand(variable)) != 0;
    }

    /// The constant that it holds when the loop is entered, or none.
    ValueId find_start(ValueId variable) const {
        for (const ValueId last : {module_[part(ir::LoopInit)].last, module_[loop_].previous}) {
            for (ValueId id = last; id; id = module_[id].previous) {
                if (holds_within(id, [&](ValueId each) { return may_write(each, variable); })) {
                    return module_[id].opcode == Op::Store && module_.is_constant(operand(id, 1)) ? operand(id, 1)
                                                                                                  : ValueId();
                }
            }
        }
        return {};
    }

    /// The operation by which each iteration changes it, or none.
    ValueId find_change(ValueId variable) const {
        uint32_t write_count = 0;
        for (const size_t index : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            walk(module_, part(index), [&](ValueId id) { write_count += may_write(id, variable) ? 1 : 0; });
        }
        ValueId change;
        visit_sure_code([&](ValueId id) {
            change = module_[id].opcode == Op::Store && operand(id, 0) == variable ? operand(id, 1) : change;
        });
        const bool fits = write_count == 1 && change && operator_of(module_[change].opcode) &&
                          variable_behind(operand(change, 0)) == variable && module_.is_constant(operand(change, 1));
        return fits ? change : ValueId();
    }

    /// The local variable, if the loop loads the value from one.
    ValueId variable_behind(ValueId value) const {
        const bool is_local = module_[value].opcode == Op::Load &&
                              module_[operand(value, 0)].opcode == Native::Variable &&
                              module_[operand(value, 0)].block != module_.globals;
        bool is_inside = false;
        for (const size_t index : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            walk(module_, part(index), [&](ValueId id) { is_inside = is_inside || id == value; });
        }
        return is_local && is_inside ? operand(value, 0) : ValueId();
    }

    /// A constant, or for `counter < min(x, constant)` and its kin that constant.
    ValueId find_limit(ValueId value, bool is_ceiling) const {
        const ir::Opcode opcode = module_[value].opcode;
        const bool is_capped =
            opcode == Glsl::SMin || opcode == Glsl::FMin || opcode == Glsl::SClamp || opcode == Glsl::FClamp;
        value = is_ceiling && is_capped ? module_[value].operands.back().value() : value;
        return module_.is_constant(value) ? value : ValueId();
    }

    /// The comparison sees the counter before or after the change, so the count starts at its second value.
    OptionalNumber simulate(ValueId test, size_t side, bool wanted) const {
        const eval::Comparison comparison = comparison_of(module_[test].opcode).value_or(eval::Comparison::Equal);
        const ValueId compared = operand(test, side);
        const ValueId variable =
            variable_behind(operator_of(module_[compared].opcode) ? operand(compared, 0) : compared);
        const ValueId change = variable ? find_change(variable) : ValueId();
        const ValueId start = change ? find_start(variable) : ValueId();
        const bool is_less = comparison == eval::Comparison::Less || comparison == eval::Comparison::LessEqual;
        const ValueId limit = find_limit(operand(test, 1 - side), wanted && is_less && side == 0);
        if (!start || !limit || (module_[compared].opcode != Op::Load && compared != change)) {
            return {};
        }
        const ScalarKind kind = module_.type_of(start).scalar;
        const eval::Operator operation = operator_of(module_[change].opcode).value_or(eval::Operator::Add);
        Scalar sides[2] = {module_.scalar(limit), module_.scalar(limit)};
        sides[side] = module_.scalar(start);
        for (uint32_t count = 1; count < most_iterations; ++count) {
            sides[side] = eval::apply(operation, kind, sides[side], module_.scalar(operand(change, 1)));
            if (eval::compare(comparison, kind, sides[0], sides[1]) != wanted) {
                return count + 1;
            }
        }
        return {};
    }

    /// For a loop that goes on only while `condition` is `wanted`.
    OptionalNumber bound_while(ValueId condition, bool wanted, int depth) const {
        const ir::Instruction& test = module_[condition];
        if (depth > deepest_condition) {
            return {};
        }
        if (module_.is_constant(condition)) {
            return module_.scalar(condition).as_bool() != wanted ? 1U : OptionalNumber();
        }
        if (test.opcode == Op::LogicalNot) {
            return bound_while(operand(condition, 0), !wanted, depth + 1);
        }
        if (test.opcode == (wanted ? Op::LogicalAnd : Op::LogicalOr)) {
            return least(bound_while(operand(condition, 0), wanted, depth + 1),
                         bound_while(operand(condition, 1), wanted, depth + 1));
        }
        if (test.opcode == Native::Result && module_[test.previous].opcode == Native::If) {
            return bound_of_choice(test.previous, wanted, depth + 1);
        }
        return comparison_of(test.opcode) ? least(simulate(condition, 0, wanted), simulate(condition, 1, wanted))
                                          : OptionalNumber();
    }

    /// `a && b` or `a || b`, where `b` is evaluated only if it is needed.
    OptionalNumber bound_of_choice(ValueId choice, bool wanted, int depth) const {
        const ValueId full = module_[module_[choice].operands[wanted ? 1 : 2].block()].last;
        const ValueId cut = module_[module_[choice].operands[wanted ? 2 : 1].block()].last;
        if (!is_jump(module_, full, Native::Exit, choice) || !is_jump(module_, cut, Native::Exit, choice)) {
            return {};
        }
        const ValueId passed = operand(cut, 1);
        const bool decides =
            passed == operand(choice, 0) || (module_.is_constant(passed) && module_.scalar(passed).as_bool() != wanted);
        return decides
                   ? least(bound_while(operand(choice, 0), wanted, depth), bound_while(operand(full, 1), wanted, depth))
                   : OptionalNumber();
    }

    const ir::Module& module_;
    ValueId loop_;
};

}  // namespace

OptionalNumber find_iteration_bound(const ir::Module& module, ValueId loop, Tests tests) {
    return Search(module, loop).run(tests);
}

}  // namespace sheen::passes

#include "passes/legalize/loop_bounds.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using Glsl = spirv::GlslStd450;
using ir::Native;
using ir::ValueId;
using spirv::Op;

constexpr int deepest_condition = 16;
/// Of the instructions that one range is worked out from. What lies beyond them may be anything.
constexpr int most_steps = 48;

/// What an `int` or a `float` may be, with both ends included.
struct Range {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    bool may_be_nan = true;

    bool operator==(const Range&) const = default;
};

constexpr Range nothing = {HUGE_VAL, -HUGE_VAL, false};
constexpr Range integers = {INT32_MIN, INT32_MAX, false};

Range hull(Range one, Range other) {
    return {std::min(one.low, other.low), std::max(one.high, other.high), one.may_be_nan || other.may_be_nan};
}

// How two numbers may lie, as bits.
constexpr unsigned less = 1;
constexpr unsigned same = 2;
constexpr unsigned greater = 4;
constexpr unsigned unordered = 8;

/// The orders for which a comparison holds. Zero for anything else.
unsigned comparison_of(ir::Opcode opcode) {
    switch (opcode.as_spirv()) {
        case Op::SLessThan:
        case Op::ULessThan:
        case Op::FOrdLessThan:
            return less;
        case Op::SLessThanEqual:
        case Op::ULessThanEqual:
        case Op::FOrdLessThanEqual:
            return less | same;
        case Op::SGreaterThan:
        case Op::UGreaterThan:
        case Op::FOrdGreaterThan:
            return greater;
        case Op::SGreaterThanEqual:
        case Op::UGreaterThanEqual:
        case Op::FOrdGreaterThanEqual:
            return greater | same;
        case Op::IEqual:
            return same;
        case Op::INotEqual:
        case Op::FUnordNotEqual:
            return less | greater | unordered;
        default:
            return 0;
    }
}

/// A `uint` has the range of an `int` with its bits.
unsigned orders_of(Range left, Range right, ScalarKind kind) {
    if (kind == ScalarKind::Uint32 && (left.low < 0 || right.low < 0)) {
        return less | same | greater;
    }
    return (left.low < right.high ? less : 0) | (left.high > right.low ? greater : 0) |
           (left.low <= right.high && left.high >= right.low ? same : 0) |
           (is_float(kind) && (left.may_be_nan || right.may_be_nan) ? unordered : 0);
}

/// One of the four results between which all others lie, before it is rounded.
double corner(ir::Opcode opcode, double left, double right, bool may_divide) {
    switch (opcode.as_spirv()) {
        case Op::IAdd:
        case Op::FAdd:
            return left + right;
        case Op::ISub:
        case Op::FSub:
            return left - right;
        case Op::IMul:
        case Op::FMul:
            return left * right;
        case Op::SDiv:
        case Op::FDiv:
            return may_divide ? left / right : NAN;
        case Op::SNegate:
        case Op::FNegate:
            return -left;
        case Op::ConvertSToF:
            return left;
        default:
            if (opcode == Glsl::SMin || opcode == Glsl::FMin) {
                return std::min(left, right);
            }
            return opcode == Glsl::SMax || opcode == Glsl::FMax ? std::max(left, right) : NAN;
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

    /// What it holds when the loop is entered, or none.
    ValueId find_start(ValueId variable) const {
        for (const ValueId last : {module_[part(ir::LoopInit)].last, module_[loop_].previous}) {
            for (ValueId id = last; id; id = module_[id].previous) {
                if (holds_within(id, [&](ValueId each) { return may_write(each, variable); })) {
                    return module_[id].opcode == Op::Store ? operand(id, 1) : ValueId();
                }
            }
        }
        return {};
    }

    /// The operation by which each iteration changes it, or none. Each one that goes on has also run `test`.
    ValueId find_change(ValueId variable, ValueId test) const {
        uint32_t write_count = 0;
        for (const size_t index : {ir::LoopCondition, ir::LoopBody, ir::LoopStep}) {
            walk(module_, part(index), [&](ValueId id) { write_count += may_write(id, variable) ? 1 : 0; });
        }
        ValueId change;
        const auto note_store = [&](ValueId id) {
            change = module_[id].opcode == Op::Store && operand(id, 0) == variable ? operand(id, 1) : change;
        };
        visit_sure_code(note_store);
        for (ValueId id = test; id; id = module_[id].previous) {
            note_store(id);
        }
        return write_count == 1 && change && is_binary(change) ? change : ValueId();
    }

    bool is_binary(ValueId id) const {
        const ir::Operands operands = module_[id].operands;
        return operands.size() == 2 && operands[0].is_value() && operands[1].is_value();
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

    /// From the ranges of the operands. One integer wraps, and a range of them that overflows may be any.
    Range apply(ValueId id, Range left, Range right) const {
        const Range whole = is_float(module_.type_of(id).scalar) ? Range() : integers;
        Range range = nothing;
        for (const double one : {std::max(left.low, whole.low), std::min(left.high, whole.high)}) {
            for (const double other : {std::max(right.low, whole.low), std::min(right.high, whole.high)}) {
                const double end = corner(module_[id].opcode, one, other, right.low > 0 || right.high < 0);
                range = std::isnan(end) ? Range() : hull(range, {end, end, false});
            }
        }
        if (whole != integers) {
            const bool takes_nan =
                module_[id].opcode != Op::ConvertSToF && (left.may_be_nan || (is_binary(id) && right.may_be_nan));
            // `min` and `max` may give the operand that is a number.
            const bool chooses = module_[id].opcode.is_glsl();
            range = hull(range, chooses && left.may_be_nan ? right : nothing);
            range = hull(range, chooses && right.may_be_nan ? left : nothing);
            return {static_cast<float>(range.low), static_cast<float>(range.high), range.may_be_nan || takes_nan};
        }
        range = {std::trunc(range.low), std::trunc(range.high), false};
        if (range.low == range.high && std::fabs(range.low) < 0x1p53) {
            range.low = range.high = static_cast<int32_t>(static_cast<int64_t>(range.low));
        }
        return hull(range, integers) == integers ? range : integers;
    }

    Range range_of(ValueId value, int& budget) const {
        const ir::Opcode opcode = module_[value].opcode;
        if (opcode == Native::Constant) {
            const auto bits = static_cast<int32_t>(module_.scalar(value).bits);
            const double number = is_float(module_.type_of(value).scalar) ? double{std::bit_cast<float>(bits)} : bits;
            return std::isnan(number) ? Range() : Range{number, number, false};
        }
        if (--budget < 0) {
            return {};
        }
        if (opcode == Native::Parameter ||
            (opcode == Op::Load && module_[operand(value, 0)].opcode == Native::Variable)) {
            return range_in(opcode == Op::Load ? operand(value, 0) : value, budget);
        }
        if (opcode == Op::Select || opcode == Glsl::SClamp || opcode == Glsl::FClamp) {
            Range first = range_of(operand(value, 1), budget);
            first.may_be_nan = first.may_be_nan || opcode == Glsl::FClamp;
            return hull(first, range_of(operand(value, 2), budget));
        }
        const bool is_known = !std::isnan(corner(opcode, 1, 1, true));
        const Range right = is_known && is_binary(value) ? range_of(operand(value, 1), budget) : Range();
        return is_known ? apply(value, range_of(operand(value, 0), budget), right) : Range();
    }

    Range range_of(ValueId value) const {
        int budget = most_steps;
        return range_of(value, budget);
    }

    /// A variable may hold whatever is stored in it anywhere, and a parameter any argument.
    Range range_in(ValueId holder, int& budget) const {
        const bool is_variable = module_[holder].opcode == Native::Variable;
        Range range = is_variable && !module_[holder].operands.empty() ? range_of(operand(holder, 0), budget) : nothing;
        for (ValueId id(0); id.index() < module_.value_count(); id = ValueId(id.index() + 1)) {
            const ir::Opcode opcode = module_[id].block ? module_[id].opcode : Native::None;
            if (opcode == Native::Loop &&
                may_write(module_[module_[id].operands[ir::LoopInit].block()].first, holder)) {
                const CountedLoop loop = find_counted_loop(module_, id);
                // A `uint` may wrap and so leave this range. Skia refuses an `int` that does.
                if (loop.step && module_[loop.test].opcode != Op::INotEqual &&
                    module_.type_of(loop.start).scalar != ScalarKind::Uint32 &&
                    Search(module_, id).run(Tests::OfHeader)) {
                    return hull(range_of(loop.start), range_of(operand(loop.test, 1)));
                }
            } else if (is_variable && opcode != Native::None && opcode != Native::Declare && may_write(id, holder)) {
                range = hull(range, opcode == Op::Store ? range_of(operand(id, 1), budget) : Range());
            } else if (opcode == Native::Call) {
                ValueId parameter = module_[module_[module_[id].operands[0].function()].body].first;
                for (const ir::Operand& argument : module_[id].operands.subspan(1)) {
                    range = parameter == holder ? hull(range, range_of(argument.value(), budget)) : range;
                    parameter = module_[parameter].next;
                }
            }
        }
        return range == nothing ? Range() : range;
    }

    /// The comparison sees the counter before or after the change, so the count starts at its second value.
    OptionalNumber simulate(ValueId test, size_t side, bool wanted) const {
        const ValueId seen = operand(test, side);
        const ValueId compared = module_[seen].opcode == Op::ConvertSToF ? operand(seen, 0) : seen;
        const ValueId variable = variable_behind(is_binary(compared) ? operand(compared, 0) : compared);
        const ValueId change = variable ? find_change(variable, test) : ValueId();
        const ValueId start = change ? find_start(variable) : ValueId();
        if (!start || (module_[compared].opcode != Op::Load && compared != change)) {
            return {};
        }
        const unsigned going_on = wanted ? comparison_of(module_[test].opcode) : ~comparison_of(module_[test].opcode);
        const Range limit = range_of(operand(test, 1 - side));
        const bool is_left = variable_behind(operand(change, 0)) == variable;
        const bool is_right = variable_behind(operand(change, 1)) == variable;
        const Range left = is_left ? Range() : range_of(operand(change, 0));
        const Range right = is_right ? Range() : range_of(operand(change, 1));
        const ScalarKind kind = module_.type_of(seen).scalar;
        Range counter = range_of(start);
        for (uint32_t count = 1; count < most_iterations; ++count) {
            counter = apply(change, is_left ? counter : left, is_right ? counter : right);
            const Range value = seen == compared ? counter : apply(seen, counter, {});
            if (((side == 0 ? orders_of(value, limit, kind) : orders_of(limit, value, kind)) & going_on) == 0) {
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
        return comparison_of(test.opcode) != 0 ? least(simulate(condition, 0, wanted), simulate(condition, 1, wanted))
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

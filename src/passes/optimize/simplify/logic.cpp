// Operations on bools, comparisons and selections.

#include "passes/analysis/uses.h"
#include "passes/optimize/simplify/numbers.h"
#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::Op;

struct Opposites {
    Op first;
    Op second;
    bool has_text = true;  ///< Text has an operator for both.
};

constexpr Opposites opposites[] = {
    {Op::LogicalEqual, Op::LogicalNotEqual},
    {Op::IEqual, Op::INotEqual},
    {Op::ULessThan, Op::UGreaterThanEqual},
    {Op::SLessThan, Op::SGreaterThanEqual},
    {Op::UGreaterThan, Op::ULessThanEqual},
    {Op::SGreaterThan, Op::SLessThanEqual},
    {Op::FOrdEqual, Op::FUnordNotEqual},
    {Op::FUnordEqual, Op::FOrdNotEqual, false},
    {Op::FOrdLessThan, Op::FUnordGreaterThanEqual, false},
    {Op::FOrdGreaterThan, Op::FUnordLessThanEqual, false},
    {Op::FOrdLessThanEqual, Op::FUnordGreaterThan, false},
    {Op::FOrdGreaterThanEqual, Op::FUnordLessThan, false},
};

ValueId turn_into_not(Simplifier& simplifier, ValueId id, ValueId value) {
    return simplifier.turn_into(id, Op::LogicalNot, {value});
}

ValueId truth(Simplifier& simplifier, ValueId id, bool value) {
    return value ? simplifier.one(simplifier.type_of(id)) : simplifier.zero(simplifier.type_of(id));
}

ValueId simplify_not(Simplifier& simplifier, ValueId id) {
    const ValueId operand = simplifier.operand(id, 0);
    const ir::Instruction inner = simplifier.module[operand];
    if (simplifier.is_fixed(operand)) {
        return {};
    }
    if (inner.opcode == Op::LogicalNot) {
        return inner.operands[0].value();
    }
    for (const Opposites& pair : opposites) {
        const bool matches = inner.opcode == pair.first || inner.opcode == pair.second;
        if (matches && (pair.has_text || !simplifier.options.is_for_text)) {
            simplifier.module[id].flags = inner.flags;
            return simplifier.change_to(id, inner.opcode == pair.first ? pair.second : pair.first, inner.operands);
        }
    }
    return {};
}

bool is_negation_of(const Simplifier& simplifier, ValueId negation, ValueId value) {
    return simplifier.is(negation, Op::LogicalNot) && simplifier.operand(negation, 0) == value;
}

/// `neutral` is true for `and`, and false for `or`.
ValueId simplify_connective(Simplifier& simplifier, ValueId id, bool neutral) {
    if (simplifier.move_constant_right(id)) {
        return id;
    }
    const ValueId left = simplifier.operand(id, 0);
    const ValueId right = simplifier.operand(id, 1);
    if (const std::optional<Scalar> known = simplifier.uniform_constant(right)) {
        return known->as_bool() == neutral ? left : right;
    }
    if (is_negation_of(simplifier, left, right) || is_negation_of(simplifier, right, left)) {
        return truth(simplifier, id, !neutral);
    }
    return left == right ? left : ValueId();
}

ValueId simplify_bool_equality(Simplifier& simplifier, ValueId id, bool is_equal) {
    if (simplifier.move_constant_right(id)) {
        return id;
    }
    const ValueId left = simplifier.operand(id, 0);
    const ValueId right = simplifier.operand(id, 1);
    if (const std::optional<Scalar> known = simplifier.uniform_constant(right)) {
        return known->as_bool() == is_equal ? left : turn_into_not(simplifier, id, left);
    }
    return left == right ? truth(simplifier, id, is_equal) : ValueId();
}

/// The one bool that decides every component of a selection, if there is one.
ValueId scalar_condition(const Simplifier& simplifier, ValueId condition) {
    if (simplifier.module.type_of(condition).kind == ir::TypeKind::Scalar) {
        return condition;
    }
    return simplifier.is(condition, Op::CompositeConstruct) ? splatted_scalar(simplifier.module, condition) : ValueId();
}

/// A selection between bools of which one is constant.
ValueId select_bools(Simplifier& simplifier, ValueId id) {
    const ValueId condition = simplifier.operand(id, 0);
    const ValueId if_true = simplifier.operand(id, 1);
    const ValueId if_false = simplifier.operand(id, 2);
    if (simplifier.equals(if_true, 0) && simplifier.equals(if_false, 1)) {
        return turn_into_not(simplifier, id, condition);
    }
    if (if_false == condition || simplifier.equals(if_false, 0)) {
        return simplifier.turn_into(id, Op::LogicalAnd, {condition, if_true});
    }
    if (if_true == condition || simplifier.equals(if_true, 1)) {
        return simplifier.turn_into(id, Op::LogicalOr, {condition, if_false});
    }
    return {};
}

/// A constant vector of bools picks components as a shuffle does.
ValueId select_components(Simplifier& simplifier, ValueId id) {
    const Numbers picks = read_numbers(simplifier.module, simplifier.operand(id, 0));
    ir::Operand operands[2 + Numbers::most] = {simplifier.operand(id, 1), simplifier.operand(id, 2)};
    for (unsigned index = 0; index < picks.count; ++index) {
        operands[2 + index] = ir::literal(picks[index].as_bool() ? index : picks.count + index);
    }
    return simplifier.change_to(id, Op::VectorShuffle, ir::Operands(operands, 2 + picks.count));
}

ValueId simplify_select(Simplifier& simplifier, ValueId id) {
    const ValueId condition = simplifier.operand(id, 0);
    const ValueId if_true = simplifier.operand(id, 1);
    const ValueId if_false = simplifier.operand(id, 2);
    if (const std::optional<Scalar> known = simplifier.uniform_constant(condition)) {
        return known->as_bool() ? if_true : if_false;
    }
    if (if_true == if_false || simplifier.is_undefined(if_false)) {
        return if_true;
    }
    if (simplifier.is_undefined(if_true)) {
        return if_false;
    }
    if (simplifier.module.is_constant(condition)) {
        return select_components(simplifier, id);
    }
    if (simplifier.is(condition, Op::LogicalNot)) {
        return simplifier.turn_into(id, Op::Select, {simplifier.operand(condition, 0), if_false, if_true});
    }
    if (simplifier.is(if_true, Op::Select) && simplifier.operand(if_true, 0) == condition) {
        return simplifier.turn_into(id, Op::Select, {condition, simplifier.operand(if_true, 1), if_false});
    }
    if (simplifier.is(if_false, Op::Select) && simplifier.operand(if_false, 0) == condition) {
        return simplifier.turn_into(id, Op::Select, {condition, if_true, simplifier.operand(if_false, 2)});
    }
    return simplifier.type_of(id) == simplifier.type_of(condition) ? select_bools(simplifier, id) : ValueId();
}

/// What a comparison gives in every component if its left side is `left`. None if they differ.
std::optional<bool> compare_with(Simplifier& simplifier, ValueId id, ValueId left) {
    const ir::Module& module = simplifier.module;
    const Numbers operands[] = {read_numbers(module, left), read_numbers(module, simplifier.operand(id, 1))};
    Numbers result(module.types, module[id].type);
    if (!operands[0].is_ordinary() || !operands[1].is_ordinary()) {
        return std::nullopt;
    }
    evaluate_operation(module[id].opcode.as_spirv(), operands, result);
    const std::optional<Scalar> known = simplifier.uniform_constant(make_constant(simplifier, result));
    return known ? std::optional(known->as_bool()) : std::nullopt;
}

/// `(c ? 1 : 0) != 0` is `c`: the round trip of a bool through a number.
ValueId compare_selection(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ValueId selection = simplifier.operand(id, 0);
    if (!simplifier.is(selection, Op::Select) || !module.is_constant(simplifier.operand(id, 1))) {
        return {};
    }
    const ir::Operands operands = module[selection].operands;
    const ValueId condition = operands[0].value();
    if (!module.is_constant(operands[1].value()) || !module.is_constant(operands[2].value()) ||
        module[condition].type != module[id].type) {
        return {};
    }
    const std::optional<bool> if_true = compare_with(simplifier, id, operands[1].value());
    const std::optional<bool> if_false = compare_with(simplifier, id, operands[2].value());
    if (!if_true || !if_false) {
        return {};
    }
    if (*if_true == *if_false) {
        return truth(simplifier, id, *if_true);
    }
    return *if_true ? condition : turn_into_not(simplifier, id, condition);
}

ValueId compare_integers(Simplifier& simplifier, ValueId id) {
    const Op op = simplifier.module[id].opcode.as_spirv();
    const ValueId right = simplifier.operand(id, 1);
    if (simplifier.operand(id, 0) == right) {
        return truth(simplifier, id,
                     op == Op::IEqual || op == Op::UGreaterThanEqual || op == Op::SGreaterThanEqual ||
                         op == Op::ULessThanEqual || op == Op::SLessThanEqual);
    }
    if ((op == Op::IEqual || op == Op::INotEqual) && simplifier.move_constant_right(id)) {
        return id;
    }
    if ((op == Op::ULessThan || op == Op::UGreaterThanEqual) && simplifier.equals(right, 0)) {
        return truth(simplifier, id, op == Op::UGreaterThanEqual);
    }
    const ValueId result = compare_selection(simplifier, id);
    return result ? result : skip_sign_casts(simplifier, id);
}

}  // namespace

ValueId simplify_logic(Simplifier& simplifier, ValueId id) {
    const Op op = simplifier.module[id].opcode.as_spirv();
    switch (op) {
        case Op::Any:
        case Op::All:
            return scalar_condition(simplifier, simplifier.operand(id, 0));
        case Op::LogicalNot:
            return simplify_not(simplifier, id);
        case Op::LogicalAnd:
        case Op::LogicalOr:
            return simplify_connective(simplifier, id, op == Op::LogicalAnd);
        case Op::LogicalEqual:
        case Op::LogicalNotEqual:
            return simplify_bool_equality(simplifier, id, op == Op::LogicalEqual);
        case Op::Select:
            return simplify_select(simplifier, id);
        default:
            break;
    }
    if (op >= Op::FOrdEqual) {
        return compare_selection(simplifier, id);
    }
    return op >= Op::IEqual ? compare_integers(simplifier, id) : ValueId();
}

}  // namespace sheen::passes::simplification

// Arithmetic on floats. An exact rule gives the same bits for every input, the sign and the payload of a NaN aside.
// The others apply only where the user allows reassociation.

#include "passes/analysis/uses.h"
#include "passes/optimize/simplify/binary_rules.h"
#include "passes/optimize/simplify/numbers.h"
#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::Op;

class FloatRules : BinaryRules {
public:
    using BinaryRules::BinaryRules;

    ValueId apply_exact() {
        if ((op_ == Op::FAdd || op_ == Op::FMul) && simplifier_.move_constant_right(id_)) {
            return id_;
        }
        switch (op_) {
            case Op::FNegate:
                return simplify_negation();
            case Op::FAdd:
                return simplify_sum();
            case Op::FSub:
                return simplify_difference();
            case Op::MatrixTimesScalar:
                return is_number(right_, 1) ? left_ : ValueId();
            default:
                return simplify_product_or_quotient();
        }
    }

    ValueId apply_inexact() {
        const bool is_right_zero = is_number(right_, 0.0) || is_number(right_, -0.0);
        switch (op_) {
            case Op::FNegate:
                return is(left_, Op::FSub) ? turn_into(Op::FSub, second_of(left_), first_of(left_)) : ValueId();
            case Op::FAdd:
                return is_right_zero ? left_ : merge_constants();
            case Op::FSub:
                return reassociate_difference();
            case Op::FMul:
            case Op::VectorTimesScalar:
                return is_right_zero ? simplifier_.zero(module_[id_].type) : merge_constants();
            case Op::FDiv:
                return multiply_by_reciprocal();
            default:
                return {};
        }
    }

private:
    bool is_number(ValueId value, double number) const {
        return simplifier_.equals_float(value, number);
    }

    ValueId turn_into(Op op, ValueId left, ValueId right) {
        return simplifier_.turn_into(id_, op, {left, right});
    }

    /// An operation on one or two constants of one type. None if its result is not ordinary.
    ValueId compute(Op op, ValueId left, ValueId right = {}) {
        const Numbers operands[] = {read_numbers(module_, left), read_numbers(module_, right ? right : left)};
        Numbers result = operands[0];
        evaluate_operation(op, std::span(operands, right ? 2 : 1), result);
        return result.is_ordinary() ? make_constant(simplifier_, result) : ValueId();
    }

    ValueId negated_constant(ValueId value) {
        return module_.is_constant(value) ? compute(Op::FNegate, value) : ValueId();
    }

    ValueId simplify_negation() {
        if (is(left_, Op::FNegate)) {
            return first_of(left_);
        }
        for (const Op op : {Op::FMul, Op::FDiv, Op::VectorTimesScalar}) {
            if (const ValueId factor = is(left_, op) ? negated_constant(second_of(left_)) : ValueId()) {
                return turn_into(op, first_of(left_), factor);
            }
        }
        return {};
    }

    /// Adding +0 would change -0.
    ValueId simplify_sum() {
        if (is_number(right_, -0.0)) {
            return left_;
        }
        if (is(right_, Op::FNegate)) {
            return turn_into(Op::FSub, left_, first_of(right_));
        }
        return is(left_, Op::FNegate) ? turn_into(Op::FSub, right_, first_of(left_)) : ValueId();
    }

    ValueId simplify_difference() {
        if (is_number(right_, 0.0)) {
            return left_;
        }
        if (is_number(left_, -0.0)) {
            return simplifier_.turn_into(id_, Op::FNegate, {right_});
        }
        return is(right_, Op::FNegate) ? turn_into(Op::FAdd, left_, first_of(right_)) : ValueId();
    }

    ValueId simplify_product_or_quotient() {
        if (is_number(right_, 1)) {
            return left_;
        }
        if (is_number(right_, -1)) {
            return simplifier_.turn_into(id_, Op::FNegate, {left_});
        }
        if (is(left_, Op::FNegate)) {
            if (const ValueId right = is(right_, Op::FNegate) ? first_of(right_) : negated_constant(right_)) {
                return turn_into(op_, first_of(left_), right);
            }
        }
        if (const ValueId left = is(right_, Op::FNegate) ? negated_constant(left_) : ValueId()) {
            return turn_into(op_, left, first_of(right_));
        }
        return op_ == Op::FMul ? scale_by_splat() : ValueId();
    }

    ValueId splatted(ValueId value) const {
        return simplifier_.is(value, Op::CompositeConstruct) ? splatted_scalar(module_, value) : ValueId();
    }

    ValueId scale_by_splat() {
        if (const ValueId scalar = splatted(right_)) {
            return turn_into(Op::VectorTimesScalar, left_, scalar);
        }
        const ValueId scalar = splatted(left_);
        return scalar ? turn_into(Op::VectorTimesScalar, right_, scalar) : ValueId();
    }

    ValueId reassociate_difference() {
        if (left_ == right_) {
            return simplifier_.zero(module_[id_].type);
        }
        if (is_number(left_, 0.0)) {
            return simplifier_.turn_into(id_, Op::FNegate, {right_});
        }
        if (is(left_, Op::FAdd) && second_of(left_) == right_) {
            return first_of(left_);
        }
        const ValueId addend = negated_constant(right_);
        return addend ? turn_into(Op::FAdd, left_, addend) : ValueId();
    }

    ValueId multiply_by_reciprocal() {
        if (!module_.is_constant(right_)) {
            return {};
        }
        const ValueId reciprocal = compute(Op::FDiv, simplifier_.one(module_[id_].type), right_);
        return reciprocal ? turn_into(Op::FMul, left_, reciprocal) : ValueId();
    }

    /// `(x op a) op b` is `x op (a op b)`.
    ValueId merge_constants() {
        if (!module_.is_constant(right_) || !is(left_, op_) || !module_.is_constant(second_of(left_))) {
            return {};
        }
        const ValueId merged = compute(op_, second_of(left_), right_);
        return merged ? turn_into(op_, first_of(left_), merged) : ValueId();
    }
};

}  // namespace

ValueId simplify_float(Simplifier& simplifier, ValueId id) {
    if (!simplifier.has_default_arithmetic(simplifier.module.type_of(id).scalar)) {
        return {};
    }
    FloatRules rules(simplifier, id);
    const ValueId result = rules.apply_exact();
    return result || !simplifier.may_reassociate() ? result : rules.apply_inexact();
}

}  // namespace sheen::passes::simplification

// Arithmetic and bitwise operations on integers, which wrap.

#include "passes/optimize/simplify/binary_rules.h"
#include "passes/optimize/simplify/numbers.h"
#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::Op;

bool is_commutative(Op op) {
    return op == Op::IAdd || op == Op::IMul || op == Op::BitwiseAnd || op == Op::BitwiseOr || op == Op::BitwiseXor;
}

class IntegerRules : BinaryRules {
public:
    using BinaryRules::BinaryRules;

    ValueId apply() {
        if (is_commutative(op_) && simplifier_.move_constant_right(id_)) {
            return id_;
        }
        const ValueId result = apply_identities();
        return result ? result : merge_constants();
    }

private:
    ValueId apply_identities() {
        switch (op_) {
            case Op::SNegate:
            case Op::Not:
                return simplify_inversion();
            case Op::IAdd:
                return simplify_sum();
            case Op::ISub:
                return simplify_difference();
            case Op::IMul:
                return simplify_product();
            case Op::UDiv:
            case Op::SDiv:
                return is_right(1) ? left_ : ValueId();
            case Op::UMod:
            case Op::SRem:
            case Op::SMod:
                return is_right(1) ? zero() : ValueId();
            case Op::BitwiseAnd:
                return simplify_mask(-1, 0);
            case Op::BitwiseOr:
                return simplify_mask(0, -1);
            case Op::BitwiseXor:
                return simplify_exclusive_or();
            default:
                return is_right(0) || simplifier_.equals(left_, 0) ? left_ : ValueId();
        }
    }

    bool is_right(int64_t number) const {
        return simplifier_.equals(right_, number);
    }

    ValueId zero() {
        return simplifier_.zero(module_[id_].type);
    }

    /// The operand of `operation` that is not `known`. None if neither is.
    ValueId other_operand(ValueId operation, ValueId known) const {
        if (first_of(operation) == known) {
            return second_of(operation);
        }
        return second_of(operation) == known ? first_of(operation) : ValueId();
    }

    ValueId simplify_inversion() {
        if (is(left_, op_)) {
            return first_of(left_);
        }
        if (op_ == Op::SNegate && is(left_, Op::ISub)) {
            return simplifier_.turn_into(id_, Op::ISub, {second_of(left_), first_of(left_)});
        }
        return {};
    }

    ValueId simplify_sum() {
        if (is_right(0)) {
            return left_;
        }
        if (is(right_, Op::SNegate)) {
            return simplifier_.turn_into(id_, Op::ISub, {left_, first_of(right_)});
        }
        if (is(left_, Op::SNegate)) {
            return simplifier_.turn_into(id_, Op::ISub, {right_, first_of(left_)});
        }
        if (is(left_, Op::ISub) && second_of(left_) == right_) {
            return first_of(left_);
        }
        return is(right_, Op::ISub) && second_of(right_) == left_ ? first_of(right_) : ValueId();
    }

    ValueId simplify_difference() {
        if (is_right(0)) {
            return left_;
        }
        if (left_ == right_) {
            return zero();
        }
        if (simplifier_.equals(left_, 0)) {
            return simplifier_.turn_into(id_, Op::SNegate, {right_});
        }
        if (is(right_, Op::SNegate)) {
            return simplifier_.turn_into(id_, Op::IAdd, {left_, first_of(right_)});
        }
        if (is(right_, Op::ISub) && first_of(right_) == left_) {
            return second_of(right_);
        }
        return is(left_, Op::IAdd) ? other_operand(left_, right_) : ValueId();
    }

    ValueId simplify_product() {
        if (is_right(0)) {
            return right_;
        }
        if (is_right(-1)) {
            return simplifier_.turn_into(id_, Op::SNegate, {left_});
        }
        return is_right(1) ? left_ : ValueId();
    }

    ValueId simplify_mask(int64_t neutral, int64_t absorbing) {
        if (left_ == right_ || is_right(neutral)) {
            return left_;
        }
        if (is(left_, op_) && other_operand(left_, right_)) {
            return left_;
        }
        return is_right(absorbing) ? right_ : ValueId();
    }

    ValueId simplify_exclusive_or() {
        if (is_right(0)) {
            return left_;
        }
        if (left_ == right_) {
            return zero();
        }
        if (is_right(-1)) {
            return simplifier_.turn_into(id_, Op::Not, {left_});
        }
        return is(left_, Op::BitwiseXor) ? other_operand(left_, right_) : ValueId();
    }

    /// `(x op a) op b` is `x op (a op b)`, and the like for sums with differences and for shifts.
    ValueId merge_constants() {
        const Op inner = module_[left_].opcode.as_spirv();
        const auto is_additive = [](Op op) {
            return op == Op::IAdd || op == Op::ISub;
        };
        const bool is_shift = op_ >= Op::ShiftRightLogical && op_ <= Op::ShiftLeftLogical;
        const bool merges = is_additive(op_) ? is_additive(inner) : inner == op_ && (is_commutative(op_) || is_shift);
        if (!merges || !module_.is_constant(right_) || !is(left_, inner) || !module_.is_constant(second_of(left_))) {
            return {};
        }
        const Numbers constants[] = {read_numbers(module_, second_of(left_)), read_numbers(module_, right_)};
        Op combination = op_;
        if (is_shift || is_additive(op_)) {
            combination = inner == op_ ? Op::IAdd : Op::ISub;
        }
        Numbers merged = constants[0];
        evaluate_operation(combination, constants, merged);
        if (is_shift && !(is_short_shift(constants[0]) && is_short_shift(constants[1]) && is_short_shift(merged))) {
            return {};
        }
        return simplifier_.turn_into(id_, inner, {first_of(left_), make_constant(simplifier_, merged)});
    }

    bool is_short_shift(const Numbers& counts) const {
        for (const Scalar count : counts.all()) {
            if (count.bits >= bit_width(module_.type_of(id_).scalar)) {
                return false;
            }
        }
        return true;
    }
};

}  // namespace

ValueId simplify_integer(Simplifier& simplifier, ValueId id) {
    const ValueId result = IntegerRules(simplifier, id).apply();
    return result ? result : skip_sign_casts(simplifier, id);
}

}  // namespace sheen::passes::simplification

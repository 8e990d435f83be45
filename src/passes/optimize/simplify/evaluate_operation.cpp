// SPIR-V's own operations on constants.

#include <algorithm>
#include <cmath>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/functions.h"
#include "eval/linear_algebra.h"
#include "eval/packing.h"
#include "passes/optimize/simplify/numbers.h"

namespace sheen::passes::simplification {
namespace {

using eval::Comparison;
using spirv::Op;
using spirv::TypedScalar;

using Operands = std::span<const Numbers>;

bool fits_integer(TypedScalar value, unsigned width, bool is_signed) {
    const double whole = std::trunc(eval::to_double(value.kind, value.value));
    const double limit = std::ldexp(1.0, static_cast<int>(is_signed ? width - 1 : width));
    return whole < limit && whole >= (is_signed ? -limit : 0);
}

bool is_defined(Op op, ScalarKind result, TypedScalar operand) {
    const bool truncates = op == Op::ConvertFToS || op == Op::ConvertFToU;
    return !truncates || fits_integer(operand, bit_width(result), op == Op::ConvertFToS);
}

bool is_defined(Op op, TypedScalar left, TypedScalar right) {
    const int64_t divisor = spirv::as_signed(right).value.as_signed();
    switch (op) {
        case Op::UDiv:
        case Op::UMod:
            return divisor != 0;
        case Op::SDiv: {
            const bool is_least = eval::encoding(left.kind, left.value) == uint64_t{1} << (bit_width(left.kind) - 1);
            return divisor != 0 && (divisor != -1 || !is_least);
        }
        // Vulkan leaves these undefined for a negative operand.
        case Op::SRem:
        case Op::SMod:
            return divisor > 0 && spirv::as_signed(left).value.as_signed() >= 0;
        case Op::ShiftLeftLogical:
        case Op::ShiftRightLogical:
        case Op::ShiftRightArithmetic:
            return eval::encoding(right.kind, right.value) < bit_width(left.kind);
        default:
            return true;
    }
}

/// No operand is a NaN, so an ordered comparison and the unordered one after it agree.
Comparison float_comparison(Op op) {
    constexpr Comparison in_order[] = {Comparison::Equal,   Comparison::NotEqual,  Comparison::Less,
                                       Comparison::Greater, Comparison::LessEqual, Comparison::GreaterEqual};
    return in_order[(static_cast<unsigned>(op) - static_cast<unsigned>(Op::FOrdEqual)) / 2];
}

std::optional<Scalar> evaluate_unary(Op op, ScalarKind result, TypedScalar operand) {
    switch (op) {
        case Op::IsNan:
            return eval::is_nan(operand.kind, operand.value);
        case Op::IsInf:
            return eval::is_infinite(operand.kind, operand.value);
        case Op::BitReverse:
            return eval::bitfield_reverse(result, operand.value);
        case Op::BitCount:
            return eval::bit_count(operand.kind, operand.value);
        default:
            return is_defined(op, result, operand) ? spirv::apply_unary(op, result, operand) : std::nullopt;
    }
}

std::optional<Scalar> evaluate_binary(Op op, ScalarKind result, TypedScalar left, TypedScalar right) {
    if (op >= Op::FOrdEqual && op <= Op::FUnordGreaterThanEqual) {
        return Scalar::from_bool(eval::compare(float_comparison(op), left.kind, left.value, right.value));
    }
    if (op == Op::FMod) {
        // As the front end folds `mod`, and as devices compute it.
        return eval::mod(result, left.value, right.value);
    }
    const bool scales = op == Op::VectorTimesScalar || op == Op::MatrixTimesScalar;
    return is_defined(op, left, right) ? spirv::apply_binary(scales ? Op::FMul : op, result, left, right)
                                       : std::nullopt;
}

bool evaluate_bit_field(Op op, Operands operands, Numbers& result) {
    const Scalar offset = operands[operands.size() - 2][0];
    const Scalar count = operands.back()[0];
    const unsigned width = bit_width(result.kind);
    if (offset.bits > width || count.bits > width - offset.bits) {
        return false;
    }
    return fill(result, [&](size_t index) {
        if (op == Op::BitFieldInsert) {
            return eval::bitfield_insert(result.kind, operands[0][index], operands[1][index], offset, count);
        }
        const TypedScalar base = operands[0].typed(index);
        const TypedScalar read = op == Op::BitFieldSExtract ? spirv::as_signed(base) : spirv::as_unsigned(base);
        return eval::wrap_integer(result.kind, eval::bitfield_extract(read.kind, read.value, offset, count).bits);
    });
}

bool holds(const Numbers& bools, bool value) {
    return std::find(bools.values, bools.values + bools.count, Scalar::from_bool(value)) != bools.values + bools.count;
}

bool evaluate_by_component(Op op, Operands operands, Numbers& result) {
    return operands.size() <= 2 && fill(result, [&](size_t index) {
               const TypedScalar first = operands[0].typed(index);
               return operands.size() == 1 ? evaluate_unary(op, result.kind, first)
                                           : evaluate_binary(op, result.kind, first, operands[1].typed(index));
           });
}

}  // namespace

bool evaluate_operation(Op op, Operands operands, Numbers& result) {
    const Numbers& first = operands.front();
    const Numbers& last = operands.back();
    switch (op) {
        case Op::Bitcast:
            eval::bit_cast(first.kind, first.all(), result.kind, result.all());
            return true;
        case Op::Any:
            result.values[0] = Scalar::from_bool(holds(first, true));
            return true;
        case Op::All:
            result.values[0] = Scalar::from_bool(!holds(first, false));
            return true;
        case Op::Select:
            return fill(result, [&](size_t index) { return operands[first[index].as_bool() ? 1 : 2][index]; });
        case Op::Dot:
            result.values[0] = eval::dot(first.kind, first.all(), last.all());
            return true;
        case Op::VectorTimesMatrix:
        case Op::MatrixTimesVector:
        case Op::MatrixTimesMatrix:
        case Op::OuterProduct:
            eval::multiply(first.kind, first.all(), last.all(), op == Op::OuterProduct ? 1 : last.rows, result.all());
            return true;
        case Op::Transpose:
            eval::transpose(first.all(), first.rows, result.all());
            return true;
        case Op::BitFieldInsert:
        case Op::BitFieldSExtract:
        case Op::BitFieldUExtract:
            return evaluate_bit_field(op, operands, result);
        default:
            return evaluate_by_component(op, operands, result);
    }
}

}  // namespace sheen::passes::simplification

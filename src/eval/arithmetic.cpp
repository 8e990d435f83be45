#include "eval/arithmetic.h"

#include <cassert>
#include <cmath>

#include "eval/convert.h"

namespace sheen::eval {

namespace {

uint64_t quotient(ScalarKind kind, Scalar left, Scalar right) {
    if (!is_signed_integer(kind)) {
        return right.bits == 0 ? UINT64_MAX : left.bits / right.bits;
    }
    if (right.bits == 0) {
        const uint64_t least = uint64_t{1} << (bit_width(kind) - 1);
        return left.as_signed() < 0 ? least : least - 1;
    }
    // The least integer divided by -1 traps on the host.
    return right.as_signed() == -1 ? 0 - left.bits : static_cast<uint64_t>(left.as_signed() / right.as_signed());
}

uint64_t integer_remainder(ScalarKind kind, Scalar left, Scalar right) {
    return left.bits - quotient(kind, left, right) * right.bits;
}

uint64_t integer_modulo(ScalarKind kind, Scalar left, Scalar right) {
    const Scalar rest{integer_remainder(kind, left, right)};
    const bool signs_differ = is_signed_integer(kind) && (rest.as_signed() < 0) != (right.as_signed() < 0);
    return rest.bits != 0 && signs_differ ? rest.bits + right.bits : rest.bits;
}

uint64_t apply_to_integers(Operator operation, ScalarKind kind, Scalar left, Scalar right) {
    const uint64_t count = right.bits & (bit_width(kind) - 1);
    switch (operation) {
        case Operator::Add:
            return left.bits + right.bits;
        case Operator::Subtract:
            return left.bits - right.bits;
        case Operator::Multiply:
            return left.bits * right.bits;
        case Operator::Divide:
            return quotient(kind, left, right);
        case Operator::Remainder:
            return integer_remainder(kind, left, right);
        case Operator::Modulo:
            return integer_modulo(kind, left, right);
        case Operator::ShiftLeft:
            return left.bits << count;
        case Operator::ShiftRight:
            return is_signed_integer(kind) ? static_cast<uint64_t>(left.as_signed() >> count) : left.bits >> count;
        case Operator::And:
            return left.bits & right.bits;
        case Operator::Or:
            return left.bits | right.bits;
        case Operator::Xor:
            return left.bits ^ right.bits;
    }
    return 0;
}

double float_modulo(double left, double right) {
    const double rest = std::fmod(left, right);
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : std::copysign(rest, right);
}

/// A double has over twice the digits of each narrower kind, so rounding its result again does no harm.
double apply_to_floats(Operator operation, double left, double right) {
    switch (operation) {
        case Operator::Add:
            return left + right;
        case Operator::Subtract:
            return left - right;
        case Operator::Multiply:
            return left * right;
        case Operator::Divide:
            return left / right;
        case Operator::Remainder:
            return std::fmod(left, right);
        default:
            assert(operation == Operator::Modulo);
            return float_modulo(left, right);
    }
}

template <typename Number>
bool compare_numbers(Comparison comparison, Number left, Number right) {
    switch (comparison) {
        case Comparison::Less:
            return left < right;
        case Comparison::Greater:
            return left > right;
        case Comparison::LessEqual:
            return left <= right;
        case Comparison::GreaterEqual:
            return left >= right;
        case Comparison::Equal:
            return left == right;
        case Comparison::NotEqual:
            return left != right;
    }
    return false;
}

}  // namespace

Scalar apply(Operator operation, ScalarKind kind, Scalar left, Scalar right) {
    if (is_float(kind)) {
        return round_float(kind, apply_to_floats(operation, to_double(kind, left), to_double(kind, right)));
    }
    return wrap_integer(kind, apply_to_integers(operation, kind, left, right));
}

bool compare(Comparison comparison, ScalarKind kind, Scalar left, Scalar right) {
    if (is_float(kind)) {
        return compare_numbers(comparison, to_double(kind, left), to_double(kind, right));
    }
    if (is_signed_integer(kind)) {
        return compare_numbers(comparison, left.as_signed(), right.as_signed());
    }
    return compare_numbers(comparison, left.bits, right.bits);
}

Scalar negate(ScalarKind kind, Scalar value) {
    if (is_float(kind)) {
        return {value.bits ^ (uint64_t{1} << (bit_width(kind) - 1))};
    }
    return wrap_integer(kind, 0 - value.bits);
}

Scalar complement(ScalarKind kind, Scalar value) {
    return kind == ScalarKind::Bool ? Scalar::from_bool(!value.as_bool()) : wrap_integer(kind, ~value.bits);
}

bool is_zero(ScalarKind kind, Scalar value) {
    return compare(Comparison::Equal, kind, value, {});
}

}  // namespace sheen::eval

#include "spirv/grammar/scalar_operations.h"

#include "eval/arithmetic.h"
#include "eval/convert.h"

namespace sheen::spirv {
namespace {

using eval::Comparison;
using eval::Operator;

/// How an operation reads a value. In SPIR-V the opcode decides an integer's signedness, and not the type.
enum class Reading : uint8_t { Bool, Signed, Unsigned, Float };

template <typename Action>
struct Row {
    Op op;
    Reading reading;
    Action action;
};

constexpr Row<Operator> operators[] = {
    {Op::IAdd, Reading::Unsigned, Operator::Add},
    {Op::ISub, Reading::Unsigned, Operator::Subtract},
    {Op::IMul, Reading::Unsigned, Operator::Multiply},
    {Op::UDiv, Reading::Unsigned, Operator::Divide},
    {Op::SDiv, Reading::Signed, Operator::Divide},
    {Op::UMod, Reading::Unsigned, Operator::Modulo},
    {Op::SRem, Reading::Signed, Operator::Remainder},
    {Op::SMod, Reading::Signed, Operator::Modulo},
    {Op::ShiftRightLogical, Reading::Unsigned, Operator::ShiftRight},
    {Op::ShiftRightArithmetic, Reading::Signed, Operator::ShiftRight},
    {Op::ShiftLeftLogical, Reading::Unsigned, Operator::ShiftLeft},
    {Op::BitwiseOr, Reading::Unsigned, Operator::Or},
    {Op::BitwiseXor, Reading::Unsigned, Operator::Xor},
    {Op::BitwiseAnd, Reading::Unsigned, Operator::And},
    {Op::LogicalOr, Reading::Bool, Operator::Or},
    {Op::LogicalAnd, Reading::Bool, Operator::And},
    {Op::FAdd, Reading::Float, Operator::Add},
    {Op::FSub, Reading::Float, Operator::Subtract},
    {Op::FMul, Reading::Float, Operator::Multiply},
    {Op::FDiv, Reading::Float, Operator::Divide},
    {Op::FRem, Reading::Float, Operator::Remainder},
    {Op::FMod, Reading::Float, Operator::Modulo},
};

constexpr Row<Comparison> comparisons[] = {
    {Op::LogicalEqual, Reading::Bool, Comparison::Equal},
    {Op::LogicalNotEqual, Reading::Bool, Comparison::NotEqual},
    {Op::IEqual, Reading::Unsigned, Comparison::Equal},
    {Op::INotEqual, Reading::Unsigned, Comparison::NotEqual},
    {Op::ULessThan, Reading::Unsigned, Comparison::Less},
    {Op::SLessThan, Reading::Signed, Comparison::Less},
    {Op::UGreaterThan, Reading::Unsigned, Comparison::Greater},
    {Op::SGreaterThan, Reading::Signed, Comparison::Greater},
    {Op::ULessThanEqual, Reading::Unsigned, Comparison::LessEqual},
    {Op::SLessThanEqual, Reading::Signed, Comparison::LessEqual},
    {Op::UGreaterThanEqual, Reading::Unsigned, Comparison::GreaterEqual},
    {Op::SGreaterThanEqual, Reading::Signed, Comparison::GreaterEqual},
};

/// The action is how the result is read.
constexpr Row<Reading> conversions[] = {
    {Op::SConvert, Reading::Signed, Reading::Signed},     {Op::UConvert, Reading::Unsigned, Reading::Unsigned},
    {Op::FConvert, Reading::Float, Reading::Float},       {Op::ConvertFToS, Reading::Float, Reading::Signed},
    {Op::ConvertFToU, Reading::Float, Reading::Unsigned}, {Op::ConvertSToF, Reading::Signed, Reading::Float},
    {Op::ConvertUToF, Reading::Unsigned, Reading::Float},
};

constexpr Row<Scalar (*)(ScalarKind, Scalar)> inversions[] = {
    {Op::SNegate, Reading::Signed, eval::negate},
    {Op::FNegate, Reading::Float, eval::negate},
    {Op::Not, Reading::Unsigned, eval::complement},
    {Op::LogicalNot, Reading::Bool, eval::complement},
};

template <typename Action, size_t Count>
const Row<Action>* find_row(const Row<Action> (&rows)[Count], Op op) {
    for (const Row<Action>& row : rows) {
        if (row.op == op) {
            return &row;
        }
    }
    return nullptr;
}

bool can_read(Reading reading, ScalarKind kind) {
    if (reading == Reading::Bool) {
        return kind == ScalarKind::Bool;
    }
    return reading == Reading::Float ? is_float(kind) : is_integer(kind);
}

ScalarKind read_kind(Reading reading, ScalarKind kind) {
    // Each signed kind is followed by the unsigned one of its width.
    if (reading == Reading::Signed && is_unsigned_integer(kind)) {
        return static_cast<ScalarKind>(static_cast<unsigned>(kind) - 1);
    }
    if (reading == Reading::Unsigned && is_signed_integer(kind)) {
        return static_cast<ScalarKind>(static_cast<unsigned>(kind) + 1);
    }
    return kind;
}

/// The same bits as a value of `kind`.
Scalar recast(ScalarKind kind, Scalar value) {
    return eval::wrap_integer(kind, value.bits);
}

}  // namespace

TypedScalar as_signed(TypedScalar operand) {
    const ScalarKind kind = read_kind(Reading::Signed, operand.kind);
    return {kind, recast(kind, operand.value)};
}

TypedScalar as_unsigned(TypedScalar operand) {
    const ScalarKind kind = read_kind(Reading::Unsigned, operand.kind);
    return {kind, recast(kind, operand.value)};
}

std::optional<Scalar> apply_unary(Op op, ScalarKind result, TypedScalar operand) {
    if (const auto* row = find_row(conversions, op)) {
        if (!can_read(row->reading, operand.kind) || !can_read(row->action, result)) {
            return std::nullopt;
        }
        const ScalarKind from = read_kind(row->reading, operand.kind);
        return recast(result, eval::convert(from, read_kind(row->action, result), recast(from, operand.value)));
    }
    if (const auto* row = find_row(inversions, op); row != nullptr && can_read(row->reading, result)) {
        return row->action(result, recast(result, operand.value));
    }
    if (op == Op::QuantizeToF16 && result == ScalarKind::Float32 && operand.kind == result) {
        return eval::quantize_to_half(operand.value);
    }
    return std::nullopt;
}

std::optional<Scalar> apply_binary(Op op, ScalarKind result, TypedScalar left, TypedScalar right) {
    if (const auto* row = find_row(operators, op); row != nullptr && can_read(row->reading, result)) {
        const ScalarKind kind = read_kind(row->reading, result);
        return recast(result, eval::apply(row->action, kind, recast(kind, left.value), recast(kind, right.value)));
    }
    const auto* row = find_row(comparisons, op);
    if (row == nullptr || result != ScalarKind::Bool || !can_read(row->reading, left.kind)) {
        return std::nullopt;
    }
    const ScalarKind kind = read_kind(row->reading, left.kind);
    return Scalar::from_bool(eval::compare(row->action, kind, recast(kind, left.value), recast(kind, right.value)));
}

}  // namespace sheen::spirv

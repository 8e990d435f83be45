#include "lower/expressions.h"
#include "lower/non_uniform.h"
#include "lower/references.h"

// Unary and binary operators on values (GLSL 4.60, sections 5.9 and 5.10).

namespace sheen::lower {
namespace {

using front::BinaryOperator;
using front::UnaryOperator;
using ir::TypeKind;
using spirv::Op;

struct OperatorRow {
    BinaryOperator operation;
    Op on_floats;
    Op on_signed;
    Op on_others;  ///< Unsigned integers, or bools.
    bool compares = false;
};

constexpr OperatorRow operator_rows[] = {
    {BinaryOperator::Add, Op::FAdd, Op::IAdd, Op::IAdd},
    {BinaryOperator::Subtract, Op::FSub, Op::ISub, Op::ISub},
    {BinaryOperator::Multiply, Op::FMul, Op::IMul, Op::IMul},
    {BinaryOperator::Divide, Op::FDiv, Op::SDiv, Op::UDiv},
    {BinaryOperator::Remainder, Op::FMod, Op::SMod, Op::UMod},
    {BinaryOperator::ShiftLeft, Op::Nop, Op::ShiftLeftLogical, Op::ShiftLeftLogical},
    {BinaryOperator::ShiftRight, Op::Nop, Op::ShiftRightArithmetic, Op::ShiftRightLogical},
    {BinaryOperator::BitwiseAnd, Op::Nop, Op::BitwiseAnd, Op::BitwiseAnd},
    {BinaryOperator::BitwiseOr, Op::Nop, Op::BitwiseOr, Op::BitwiseOr},
    {BinaryOperator::BitwiseXor, Op::Nop, Op::BitwiseXor, Op::BitwiseXor},
    {BinaryOperator::Less, Op::FOrdLessThan, Op::SLessThan, Op::ULessThan, true},
    {BinaryOperator::Greater, Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan, true},
    {BinaryOperator::LessEqual, Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual, true},
    {BinaryOperator::GreaterEqual, Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual, true},
    {BinaryOperator::LogicalAnd, Op::Nop, Op::Nop, Op::LogicalAnd},
    {BinaryOperator::LogicalOr, Op::Nop, Op::Nop, Op::LogicalOr},
    {BinaryOperator::LogicalXor, Op::Nop, Op::Nop, Op::LogicalNotEqual},
};

const OperatorRow& row_of(BinaryOperator operation) {
    const OperatorRow* row = operator_rows;
    while (row->operation != operation) {
        ++row;
        assert(row != std::end(operator_rows));
    }
    return *row;
}

Op opcode_for(const OperatorRow& row, ScalarKind kind) {
    if (is_float(kind)) {
        return row.on_floats;
    }
    return is_signed_integer(kind) ? row.on_signed : row.on_others;
}

/// The products that SPIR-V has opcodes of their own for, or none.
ir::ValueId multiply_floats(ir::Builder& builder, ir::ValueId left, ir::ValueId right) {
    const ir::Type left_type = builder.module.type_of(left);
    const ir::Type right_type = builder.module.type_of(right);
    const ScalarKind scalar = left_type.scalar;
    if (left_type.kind == right_type.kind && left_type.kind != TypeKind::Matrix) {
        return {};
    }
    if (left_type.kind == TypeKind::Scalar) {
        return multiply_floats(builder, right, left);
    }
    if (right_type.kind == TypeKind::Scalar) {
        const Op op = left_type.kind == TypeKind::Matrix ? Op::MatrixTimesScalar : Op::VectorTimesScalar;
        return builder.emit(op, builder.type_of(left), {left, right});
    }
    if (left_type.kind == TypeKind::Vector) {
        return builder.emit(Op::VectorTimesMatrix, builder.types.numeric(scalar, right_type.count), {left, right});
    }
    if (right_type.kind == TypeKind::Vector) {
        return builder.emit(Op::MatrixTimesVector, left_type.element, {left, right});
    }
    const ir::TypeId type = builder.types.numeric(scalar, builder.types[left_type.element].count, right_type.count);
    return builder.emit(Op::MatrixTimesMatrix, type, {left, right});
}

ir::ValueId apply_to_components(ir::Builder& builder, const OperatorRow& row, ir::ValueId left, ir::ValueId right) {
    const ir::Type& left_type = builder.module.type_of(left);
    const ir::Type& right_type = builder.module.type_of(right);
    const ScalarKind scalar = left_type.scalar;
    const Op op = opcode_for(row, scalar);
    if (left_type.kind == TypeKind::Matrix || right_type.kind == TypeKind::Matrix) {
        const ir::TypeId type = builder.type_of(left_type.kind == TypeKind::Matrix ? left : right);
        return builder.emit(ir::Native::PerColumn, type, {ir::literal(op), left, right});
    }
    const unsigned count = left_type.count > right_type.count ? left_type.count : right_type.count;
    const ir::TypeId type = builder.types.numeric(row.compares ? ScalarKind::Bool : scalar, count);
    return builder.emit(op, type, {builder.splat(left, count), builder.splat(right, count)});
}

ir::ValueId apply_to_cooperative(ir::Builder& builder, const OperatorRow& row, ir::ValueId matrix, ir::ValueId other) {
    const ir::Type& type = builder.module.type_of(other);
    const Op op = type.kind == TypeKind::Scalar ? Op::MatrixTimesScalar : opcode_for(row, type.scalar);
    return builder.emit(op, builder.type_of(matrix), {matrix, other});
}

}  // namespace

ir::ValueId apply_binary(Context& context, BinaryOperator operation, ir::ValueId left, ir::ValueId right) {
    ir::Builder& builder = context.builder;
    if (operation == BinaryOperator::Equal) {
        return builder.equal(left, right);
    }
    if (operation == BinaryOperator::NotEqual) {
        return builder.not_equal(left, right);
    }
    if (context.module.type_of(left).kind == TypeKind::CooperativeMatrix) {
        return apply_to_cooperative(builder, row_of(operation), left, right);
    }
    if (context.module.type_of(right).kind == TypeKind::CooperativeMatrix) {
        return apply_to_cooperative(builder, row_of(operation), right, left);
    }
    if (operation == BinaryOperator::Multiply && is_float(context.module.type_of(left).scalar)) {
        if (const ir::ValueId product = multiply_floats(builder, left, right)) {
            return product;
        }
    }
    return apply_to_components(builder, row_of(operation), left, right);
}

ir::ValueId lower_unary(Context& context, const front::UnaryExpression& unary) {
    ir::Builder& builder = context.builder;
    const uint32_t first = context.module.value_count();
    const ir::ValueId operand = lower_value(context, *unary.operand);
    const ir::TypeId type = builder.type_of(operand);
    switch (unary.operation) {
        case UnaryOperator::Plus:
        case UnaryOperator::Dereference:
            return operand;
        case UnaryOperator::Reinterpret:
            return reinterpret_address(context, operand, unary.type);
        case UnaryOperator::NonUniform:
            return mark_non_uniform(context, operand, first);
        case UnaryOperator::LogicalNot:
            return builder.emit(Op::LogicalNot, type, {operand});
        case UnaryOperator::BitwiseNot:
            return builder.emit(Op::Not, type, {operand});
        case UnaryOperator::Negate:
            break;
    }
    if (unary.type->is_matrix()) {
        return builder.emit(ir::Native::PerColumn, type, {ir::literal(Op::FNegate), operand});
    }
    return builder.emit(is_float(unary.type->scalar) ? Op::FNegate : Op::SNegate, type, {operand});
}

}  // namespace sheen::lower

#include "lower/builtin_sized.h"

#include "front/builtins/intrinsic.h"
#include "lower/builtin_operands.h"

namespace sheen::lower {
namespace {

using front::Intrinsic;
using Glsl = spirv::GlslStd450;
using spirv::Capability;
using spirv::Op;

Capability input_capability(const front::Type& input) {
    if (input.is_scalar()) {
        return Capability::DotProductInput4x8BitPacked;
    }
    const bool is_four_bytes = input.rows == 4 && bit_width(input.scalar) == 8;
    return is_four_bytes ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll;
}

Op dot_opcode(bool first_is_signed, bool second_is_signed, bool accumulates) {
    if (first_is_signed != second_is_signed) {
        return accumulates ? Op::SUDotAccSat : Op::SUDot;
    }
    if (first_is_signed) {
        return accumulates ? Op::SDotAccSat : Op::SDot;
    }
    return accumulates ? Op::UDotAccSat : Op::UDot;
}

ir::ValueId lower_wide_bit_search(Context& context, const front::BuiltinCallExpression& call) {
    ir::Builder& builder = context.builder;
    const unsigned count = call.type->rows;
    const auto repeat = [&](int32_t number) {
        return builder.splat(builder.int_constant(number), count);
    };
    ir::ValueId value = lower_value(context, *call.arguments[0]);
    const ir::TypeId wide = builder.type_of(value);
    const bool finds_highest = call.intrinsic == Intrinsic::FindMsb;
    if (finds_highest && is_signed_integer(call.parameter_types[0]->scalar)) {
        // In a negative number, the highest zero is looked for.
        value = builder.emit(Op::BitwiseXor, wide,
                             {value, builder.emit(Op::ShiftRightArithmetic, wide, {value, repeat(63)})});
    }
    const ir::TypeId type = context.types.numeric(ScalarKind::Int32, count);
    const auto on_low_half = [&](ir::Opcode opcode, ir::ValueId whole) {
        return builder.emit(opcode, type, {builder.convert(whole, ScalarKind::Int32)});
    };
    const ir::ValueId shifted = builder.emit(Op::ShiftRightLogical, wide, {value, repeat(32)});
    if (call.intrinsic == Intrinsic::BitCount) {
        const ir::ValueId sum =
            builder.emit(Op::IAdd, type, {on_low_half(Op::BitCount, value), on_low_half(Op::BitCount, shifted)});
        return builder.convert(sum, call.type->scalar);
    }
    // A half without a bit gives -1, which stays -1 here, and loses both as a signed maximum and an unsigned minimum.
    const Glsl search = finds_highest ? Glsl::FindUMsb : Glsl::FindILsb;
    const ir::ValueId low = on_low_half(search, value);
    const ir::ValueId high = builder.emit(Op::BitwiseOr, type, {on_low_half(search, shifted), repeat(32)});
    return builder.convert(builder.emit(finds_highest ? Glsl::SMax : Glsl::UMin, type, {low, high}), call.type->scalar);
}

ir::ValueId lower_narrow_bits(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    ir::Builder& builder = context.builder;
    const unsigned count = call.type->rows;
    const auto width = static_cast<int32_t>(bit_width(call.type->scalar));
    const ir::TypeId type = context.types.numeric(ScalarKind::Int32, count);
    const auto repeat = [&](int32_t number) {
        return builder.splat(builder.int_constant(number), count);
    };
    OperandList operands;
    for (const front::Expression* argument : call.arguments) {
        ir::ValueId value = builder.convert(lower_value(context, *argument), ScalarKind::Int32);
        if (call.intrinsic == Intrinsic::BitCount) {
            // The copies of the sign must not be counted.
            value = builder.emit(Op::BitwiseAnd, type, {value, repeat((1 << width) - 1)});
        }
        operands.add(value);
    }
    ir::ValueId result = builder.emit(opcode, type, operands.all());
    if (call.intrinsic == Intrinsic::BitfieldReverse) {
        result = builder.emit(Op::ShiftRightLogical, type, {result, repeat(32 - width)});
    }
    return builder.convert(result, call.type->scalar);
}

}  // namespace

ir::ValueId lower_integer_dot(Context& context, const front::BuiltinCallExpression& call) {
    const front::Type& input = *call.parameter_types[0];
    const bool first_is_signed = is_signed_integer(input.scalar);
    const bool second_is_signed = is_signed_integer(call.parameter_types[1]->scalar);
    const bool accumulates = call.arguments.size() == 3;
    context.module.require(Capability::DotProduct);
    context.module.require(input_capability(input));

    OperandList values;
    values.add_values(context, call.arguments);
    // The instructions of mixed signedness take the signed vector first.
    const bool swaps = second_is_signed && !first_is_signed;
    OperandList operands;
    operands.add(values[swaps ? 1 : 0]);
    operands.add(values[swaps ? 0 : 1]);
    if (accumulates) {
        operands.add(values[2]);
    }
    if (input.is_scalar()) {
        operands.add(ir::literal(spirv::PackedVectorFormat::PackedVectorFormat4x8Bit));
    }
    const Op opcode = dot_opcode(first_is_signed, second_is_signed, accumulates);
    return context.builder.emit(opcode, result_type(context, call), operands.all());
}

ir::ValueId lower_sized_bits(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    return bit_width(call.type->scalar) == 64 ? lower_wide_bit_search(context, call)
                                              : lower_narrow_bits(context, call, opcode);
}

ir::ValueId lower_scalar_dot(Context& context, const front::BuiltinCallExpression& call) {
    // There is no product of bfloat16s.
    const ScalarKind scalar = call.type->scalar == ScalarKind::BFloat16 ? ScalarKind::Float32 : call.type->scalar;
    ir::Builder& builder = context.builder;
    const ir::ValueId left = builder.convert(lower_value(context, *call.arguments[0]), scalar);
    const ir::ValueId right = builder.convert(lower_value(context, *call.arguments[1]), scalar);
    return builder.convert(builder.emit(Op::FMul, builder.type_of(left), {left, right}), call.type->scalar);
}

}  // namespace sheen::lower

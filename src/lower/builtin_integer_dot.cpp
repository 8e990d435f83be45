#include "lower/builtin_integer_dot.h"

#include "lower/builtin_operands.h"

namespace sheen::lower {
namespace {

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

}  // namespace sheen::lower

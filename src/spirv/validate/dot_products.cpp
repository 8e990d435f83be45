// Dot products that widen: SPV_KHR_integer_dot_product and SPV_VALVE_mixed_float_dot_product.

#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern second_vector = integers.same(Same::Count, 1).same(Same::Width, 1);
constexpr Pattern half_pair = floats.vector(2).bits(16);
constexpr Pattern byte_quad = floats.vector(4).bits(8);

constexpr Signature rows[] = {
    {{SDot, SUDot}, integer, {integers, second_vector}},
    {{UDot}, unsigned_integer, {integers, second_vector}},
    {{SDotAccSat, SUDotAccSat}, integer, {integers, second_vector, result_type}},
    {{UDotAccSat}, unsigned_integer, {integers, second_vector, result_type}},
    {{FDot2MixAcc32VALVE}, float32, {half_pair, half_pair.same(Same::Component, 1), result_type}},
    {{FDot2MixAcc16VALVE}, component_of(1), {half_pair, half_pair.same(Same::Component, 1), result_type}},
    {{FDot4MixAcc32VALVE}, float32, {byte_quad, byte_quad, result_type}},
};

bool require_for_inputs(Validator& validator, const Instruction& instruction, spirv::Capability capability) {
    return validator.has(capability) ||
           validator.fail(instruction, "{} needs the capability {} to work on {}", spell(instruction.op),
                          spell(capability), validator.describe(type_at(validator, instruction, 1).id));
}

bool check_packed_inputs(Validator& validator, const Instruction& instruction) {
    if (!check_position(validator, instruction, 1, integer32) ||
        !require_for_inputs(validator, instruction, spirv::Capability::DotProductInput4x8BitPacked)) {
        return false;
    }
    return instruction.operands().back().kind == OperandKind::PackedVectorFormat ||
           validator.fail(instruction, "{} needs a packed vector format to work on scalars", spell(instruction.op));
}

bool check_vector_inputs(Validator& validator, const Instruction& instruction) {
    const TypeFacts& input = type_at(validator, instruction, 1);
    const bool is_bytes = matches(validator, input, integers.vector(4).bits(8));
    if (!validator.has(spirv::Capability::DotProductInputAll) &&
        !require_for_inputs(
            validator, instruction,
            is_bytes ? spirv::Capability::DotProductInput4x8Bit : spirv::Capability::DotProductInputAll)) {
        return false;
    }
    if (validator.type(instruction.type).width < input.width) {
        return validator.fail(instruction, "the result of {} must be as wide as the {}-bit components, but is {}",
                              spell(instruction.op), input.width, validator.describe(instruction.type));
    }
    const bool is_first_unsigned = instruction.op == UDot || instruction.op == UDotAccSat;
    const bool is_second_unsigned = instruction.op != SDot && instruction.op != SDotAccSat;
    return (!is_first_unsigned || check_position(validator, instruction, 1, unsigned_integers.vector())) &&
           (!is_second_unsigned || check_position(validator, instruction, 2, unsigned_integers.vector()));
}

spirv::Capability capability_for_halves(Op op, const TypeFacts& input) {
    if (input.holds.has(Holds::BFloat16)) {
        return spirv::Capability::DotProductBFloat16AccVALVE;
    }
    return op == FDot2MixAcc32VALVE ? spirv::Capability::DotProductFloat16AccFloat32VALVE
                                    : spirv::Capability::DotProductFloat16AccFloat16VALVE;
}

}  // namespace

bool is_dot_product(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_dot_product(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    const TypeFacts& input = type_at(validator, instruction, 1);
    if (input.number == Number::Float) {
        return input.width != 16 ||
               require_for_inputs(validator, instruction, capability_for_halves(instruction.op, input));
    }
    return input.is_scalar() ? check_packed_inputs(validator, instruction)
                             : check_vector_inputs(validator, instruction);
}

}  // namespace sheen::spirv::validate

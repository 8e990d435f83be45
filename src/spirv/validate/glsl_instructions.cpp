#include "spirv/validate/extended.h"
#include "spirv/validate/signatures.h"

// GLSL.std.450.

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum GlslStd450;

constexpr Pattern like_result = integers.same(Same::Count, the_result).same(Same::Width, the_result);
constexpr Pattern of_result = floats.same(Same::Component, the_result);
constexpr Pattern floats32 = floats.bits(32);
constexpr Pattern float64 = floats.scalar().bits(64);
constexpr Pattern matrices = floats.in({Form::Matrix});
constexpr Pattern exponents = integers.same(Same::Count, the_result);
constexpr Pattern a_struct = declared_by(Op::TypeStruct);

constexpr Signature rows[] = {
    {{Round, RoundEven, Trunc, FAbs, FSign,   Floor,  Ceil,   Fract, Sqrt,       InverseSqrt, Normalize,  FMin,
      FMax,  NMin,      NMax,  Step, Reflect, FClamp, NClamp, FMix,  SmoothStep, Fma,         FaceForward},
     floats,
     {result_type.repeated()}},
    {{Radians, Degrees, Sin,   Cos,   Tan,   Asin, Acos, Atan, Sinh, Cosh,
      Tanh,    Asinh,   Acosh, Atanh, Atan2, Pow,  Exp,  Log,  Exp2, Log2},
     floats.bits(16, 32),
     {result_type.repeated()}},
    {{SAbs, SSign, UMin, SMin, UMax, SMax, UClamp, SClamp, FindILsb}, integers, {like_result.repeated()}},
    {{FindSMsb, FindUMsb}, integers.bits(32), {like_result}},
    {{Determinant}, floats.scalar(), {matrices.same(Same::Component, the_result)}},
    {{MatrixInverse}, matrices, {result_type}},
    {{Modf}, floats, {result_type, result_type.pointer()}},
    {{Frexp}, floats, {result_type, exponents.pointer()}},
    {{ModfStruct, FrexpStruct}, a_struct, {floats}},
    {{Ldexp}, floats, {result_type, exponents}},
    {{PackSnorm4x8, PackUnorm4x8}, integer32, {floats32.vector(4)}},
    {{PackSnorm2x16, PackUnorm2x16, PackHalf2x16}, integer32, {floats32.vector(2)}},
    {{PackDouble2x32}, float64, {integer32.vector(2)}},
    {{UnpackSnorm4x8, UnpackUnorm4x8}, floats32.vector(4), {integer32}},
    {{UnpackSnorm2x16, UnpackUnorm2x16, UnpackHalf2x16}, floats32.vector(2), {integer32}},
    {{UnpackDouble2x32}, integer32.vector(2), {float64}},
    {{Length}, floats.scalar(), {of_result}},
    {{Distance}, floats.scalar(), {of_result, floats.same(Same::Component, 1).same(Same::Count, 1)}},
    {{Cross}, floats.vector(3), {result_type, result_type}},
    {{Refract}, floats, {result_type, result_type, floats.scalar()}},
    {{InterpolateAtCentroid}, floats32, {}, {Model::Fragment}},
    {{InterpolateAtSample}, floats32, {unchecked, integer32}, {Model::Fragment}},
    {{InterpolateAtOffset}, floats32, {unchecked, floats32.vector(2)}, {Model::Fragment}},
};

bool check_square(Validator& validator, const Instruction& instruction) {
    const TypeFacts& matrix = type_at(validator, instruction, 1);
    return matrix.count == validator.type(matrix.element).count ||
           validator.fail(instruction, "{} needs a square matrix, not {}", instruction_name(validator, instruction),
                          validator.describe(matrix.id));
}

bool check_exponent_width(Validator& validator, const Instruction& instruction, const TypeFacts& exponent) {
    return exponent.width == 32 || (exponent.width == 16 && validator.has(SpirvExtension::AMD_gpu_shader_int16)) ||
           validator.fail(instruction, "{} gives a 32-bit exponent, not {}", instruction_name(validator, instruction),
                          validator.describe(exponent.id));
}

bool check_whole_and_fraction(Validator& validator, const Instruction& instruction) {
    const std::span<const ResultId> members = validator.type(instruction.type).members();
    const ResultId operand = type_at(validator, instruction, 1).id;
    return (members.size() == 2 && members[0] == operand && members[1] == operand) ||
           validator.fail(instruction, "the result of ModfStruct must have two members, each {} like the operand",
                          validator.describe(operand));
}

bool check_significand_and_exponent(Validator& validator, const Instruction& instruction) {
    const std::span<const ResultId> members = validator.type(instruction.type).members();
    const TypeFacts& operand = type_at(validator, instruction, 1);
    if (members.size() != 2 || members[0] != operand.id || !matches(validator, validator.type(members[1]), integers) ||
        component_count(validator, validator.type(members[1])) != component_count(validator, operand)) {
        return validator.fail(instruction,
                              "the result of FrexpStruct must have two members: {} like the operand, and an integer "
                              "for each of its components",
                              validator.describe(operand.id));
    }
    return check_exponent_width(validator, instruction, validator.type(members[1]));
}

bool check_interpolant(Validator& validator, const Instruction& instruction) {
    constexpr Pattern input = result_type.pointer_in({StorageClass::Input});
    if (!validator.has(Capability::InterpolationFunction)) {
        return validator.fail(instruction, "{} needs the capability InterpolationFunction",
                              instruction_name(validator, instruction));
    }
    // Until it is legalized, HLSL passes the loaded value.
    const Instruction& interpolant = validator.definition(id_at(instruction, 1));
    if (validator.rules.before_hlsl_legalization && interpolant.op == Op::Load) {
        const TypeFacts& pointer = validator.type_of(interpolant.word(3));
        return (matches(validator, pointer, input) && pointer.element == instruction.type) ||
               validator.fail(instruction, "the interpolant must be loaded from an input of the result's type");
    }
    return check_position(validator, instruction, 1, input);
}

}  // namespace

bool check_glsl_instruction(Validator& validator, const Instruction& instruction) {
    const auto opcode = instruction.word_as<GlslStd450>(extended_opcode_word);
    const std::optional<SignatureView> signature = find_signature<rows>(opcode);
    if (!signature) {
        return validator.fail(instruction, "{} is reserved, and cannot be used",
                              instruction_name(validator, instruction));
    }
    if (!check_signature(validator, instruction, *signature)) {
        return false;
    }
    switch (opcode) {
        case Determinant:
        case MatrixInverse:
            return check_square(validator, instruction);
        case ModfStruct:
            return check_whole_and_fraction(validator, instruction);
        case FrexpStruct:
            return check_significand_and_exponent(validator, instruction);
        case Frexp:
            return check_exponent_width(validator, instruction,
                                        validator.type(type_at(validator, instruction, 2).element));
        case InterpolateAtCentroid:
        case InterpolateAtSample:
        case InterpolateAtOffset:
            return check_interpolant(validator, instruction);
        default:
            return true;
    }
}

}  // namespace sheen::spirv::validate

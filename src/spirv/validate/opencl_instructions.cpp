#include "spirv/grammar/generated/extended_enums.h"
#include "spirv/validate/extended.h"
#include "spirv/validate/signatures.h"

// OpenCL.std.

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum OpenClStd;

constexpr Pattern writable(const Pattern& target) {
    return target
        .pointer_in(
            {StorageClass::Generic, StorageClass::CrossWorkgroup, StorageClass::Workgroup, StorageClass::Function})
        .or_untyped();
}

constexpr Pattern readable(const Pattern& target) {
    return target
        .pointer_in({StorageClass::UniformConstant, StorageClass::Generic, StorageClass::CrossWorkgroup,
                     StorageClass::Workgroup, StorageClass::Function})
        .or_untyped();
}

constexpr Pattern sized_like_result(const Pattern& pattern) {
    return pattern.same(Same::Count, the_result).same(Same::Width, the_result);
}

constexpr Pattern nothing = declared_by(Op::TypeVoid);
constexpr Pattern all_like_result = result_type.repeated();
constexpr Pattern exponents = integers.bits(32).same(Same::Count, the_result);
constexpr Pattern half = floats.scalar().bits(16);
constexpr Pattern point = floats.count(1, 2, 3, 4);
constexpr Pattern shuffled = numbers.vector(2, 4, 8, 16);
constexpr Pattern shuffle_source = shuffled.same(Same::Component, the_result);
constexpr Pattern shuffle_mask = sized_like_result(integers.vector());
/// An offset or a count, whose width depends on the addressing model.
constexpr Pattern size = unchecked;

constexpr Signature rows[] = {
    {{Acos, Acosh,     Acospi, Asin,   Asinh, Asinpi, Atan,  Atan2, Atanh, Atanpi, Atan2pi, Cbrt,   Ceil,      Copysign,
      Cos,  Cosh,      Cospi,  Erfc,   Erf,   Exp,    Exp2,  Exp10, Expm1, Fabs,   Fdim,    Floor,  Fma,       Fmax,
      Fmin, Fmod,      Hypot,  Lgamma, Log,   Log2,   Log10, Log1p, Logb,  Mad,    Maxmag,  Minmag, Nextafter, Pow,
      Powr, Remainder, Rint,   Round,  Rsqrt, Sin,    Sinh,  Sinpi, Sqrt,  Tan,    Tanh,    Tanpi,  Tgamma,    Trunc},
     floats,
     {all_like_result}},
    {{HalfCos,     HalfDivide, HalfExp,     HalfExp2,   HalfExp10,  HalfLog,     HalfLog2,   HalfLog10,
      HalfPowr,    HalfRecip,  HalfRsqrt,   HalfSin,    HalfSqrt,   HalfTan,     NativeCos,  NativeDivide,
      NativeExp,   NativeExp2, NativeExp10, NativeLog,  NativeLog2, NativeLog10, NativePowr, NativeRecip,
      NativeRsqrt, NativeSin,  NativeSqrt,  NativeTan,  Fclamp,     Degrees,     FmaxCommon, FminCommon,
      Mix,         Radians,    Step,        Smoothstep, Sign},
     floats,
     {all_like_result}},
    {{Fract, Modf, Sincos}, floats, {result_type, writable(result_type)}},
    {{Frexp, LgammaR}, floats, {result_type, writable(exponents)}},
    {{Remquo}, floats, {result_type, result_type, writable(exponents)}},
    {{Ilogb}, integers.bits(32), {floats.same(Same::Count, the_result)}},
    {{Ldexp, Pown, Rootn}, floats, {result_type, exponents}},
    {{Nan}, floats, {sized_like_result(integers)}},
    {{SAbs,   UAbs,   SAbsDiff, UAbsDiff, SAddSat, UAddSat, SHadd,   UHadd,   SRhadd, URhadd,
      SClamp, UClamp, Clz,      Ctz,      SMadHi,  UMadHi,  SMadSat, UMadSat, SMax,   UMax,
      SMin,   UMin,   SMulHi,   UMulHi,   Rotate,  SSubSat, USubSat, Popcount},
     integers,
     {all_like_result}},
    {{SMad24, UMad24, SMul24, UMul24}, integers.bits(32), {all_like_result}},
    {{SUpsample, UUpsample}, integers.bits(16, 32, 64), {integers.same(Same::Count, the_result), same_as(1)}},
    {{Cross}, floats.vector(3, 4), {all_like_result}},
    {{Distance, FastDistance, Length, FastLength},
     floats.scalar(),
     {point.same(Same::Component, the_result), same_as(1)}},
    {{Normalize, FastNormalize}, point, {result_type}},
    {{Bitselect}, numbers, {all_like_result}},
    {{Select}, numbers, {result_type, result_type, sized_like_result(integers)}},
    {{Vloadn}, numbers.vector(), {size, readable(component_of(the_result))}},
    {{VloadHalf}, floats.scalar(), {size, readable(half)}},
    {{VloadHalfn, VloadaHalfn}, floats.vector(), {size, readable(half)}},
    {{Vstoren}, nothing, {numbers.vector(), size, writable(component_of(1))}},
    {{VstoreHalf, VstoreHalfR}, nothing, {floats.scalar().bits(32, 64), size, writable(half)}},
    {{VstoreHalfn, VstoreHalfnR, VstoreaHalfn, VstoreaHalfnR},
     nothing,
     {floats.vector().bits(32, 64), size, writable(half)}},
    {{Shuffle}, shuffled, {shuffle_source, shuffle_mask}},
    {{Shuffle2}, shuffled, {shuffle_source, same_as(1), shuffle_mask}},
    {{Printf}, integer32, {any_pointer}},
    {{Prefetch}, nothing, {numbers.pointer_in({StorageClass::CrossWorkgroup}).or_untyped(), size}},
};

bool check_size(Validator& validator, const Instruction& instruction, size_t position) {
    const AddressingModel model = validator.addressing_model();
    if (model != AddressingModel::Physical32 && model != AddressingModel::Physical64) {
        return validator.fail(instruction, "{} needs the addressing model Physical32 or Physical64",
                              instruction_name(validator, instruction));
    }
    return check_position(validator, instruction, position,
                          integer.bits(model == AddressingModel::Physical32 ? 32 : 64));
}

bool check_loaded_count(Validator& validator, const Instruction& instruction) {
    const uint32_t count = instruction.word(extended_operands_word + 2);
    return count == component_count(validator, validator.type(instruction.type)) ||
           validator.fail(instruction, "{} loads {} components, but its result is {}",
                          instruction_name(validator, instruction), count, validator.describe(instruction.type));
}

bool check_upsampled_width(Validator& validator, const Instruction& instruction) {
    const uint32_t width = validator.type(instruction.type).width / 2;
    return type_at(validator, instruction, 1).width == width ||
           validator.fail(instruction, "the operands of {} must be half as wide as its result, which makes {} bits",
                          instruction_name(validator, instruction), width);
}

bool check_format(Validator& validator, const Instruction& instruction) {
    const Pattern format = validator.has(SpirvExtension::EXT_relaxed_printf_string_address_space)
                               ? readable(any_type)
                               : any_type.pointer_in({StorageClass::UniformConstant}).or_untyped();
    if (!check_position(validator, instruction, 1, format)) {
        return false;
    }
    const TypeFacts& target = validator.type(type_at(validator, instruction, 1).element);
    const TypeFacts& character = target.op == Op::TypeArray ? validator.type(target.element) : target;
    return target.id == 0 || matches(validator, character, integer.bits(8)) ||
           validator.fail(instruction, "the format of printf must point to 8-bit integers, not to {}",
                          validator.describe(target.id));
}

}  // namespace

bool check_opencl_instruction(Validator& validator, const Instruction& instruction) {
    const auto opcode = instruction.word_as<OpenClStd>(extended_opcode_word);
    const std::optional<SignatureView> signature = find_signature<rows>(opcode);
    if (signature && !check_signature(validator, instruction, *signature)) {
        return false;
    }
    switch (opcode) {
        case Vloadn:
        case VloadHalfn:
        case VloadaHalfn:
            return check_size(validator, instruction, 1) && check_loaded_count(validator, instruction);
        case VloadHalf:
            return check_size(validator, instruction, 1);
        case Vstoren:
        case VstoreHalf:
        case VstoreHalfR:
        case VstoreHalfn:
        case VstoreHalfnR:
        case VstoreaHalfn:
        case VstoreaHalfnR:
        case Prefetch:
            return check_size(validator, instruction, 2);
        case SUpsample:
        case UUpsample:
            return check_upsampled_width(validator, instruction);
        case Printf:
            return check_format(validator, instruction);
        default:
            return true;
    }
}

}  // namespace sheen::spirv::validate

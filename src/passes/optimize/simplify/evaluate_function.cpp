// The instructions of GLSL.std.450 on constants. Most results that it leaves undefined come out as a NaN or an
// infinity, which the caller does not take.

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
using eval::FloatFunction;
using eval::Packing;
using spirv::GlslStd450;
using spirv::TypedScalar;

using Operands = std::span<const Numbers>;

struct FloatRow {
    GlslStd450 function;
    FloatFunction action;
};

constexpr FloatRow float_functions[] = {
    {GlslStd450::RoundEven, FloatFunction::RoundEven},
    {GlslStd450::Trunc, FloatFunction::Trunc},
    {GlslStd450::Floor, FloatFunction::Floor},
    {GlslStd450::Ceil, FloatFunction::Ceil},
    {GlslStd450::Fract, FloatFunction::Fract},
    {GlslStd450::Radians, FloatFunction::Radians},
    {GlslStd450::Degrees, FloatFunction::Degrees},
    {GlslStd450::Sin, FloatFunction::Sin},
    {GlslStd450::Cos, FloatFunction::Cos},
    {GlslStd450::Tan, FloatFunction::Tan},
    {GlslStd450::Asin, FloatFunction::Asin},
    {GlslStd450::Acos, FloatFunction::Acos},
    {GlslStd450::Atan, FloatFunction::Atan},
    {GlslStd450::Sinh, FloatFunction::Sinh},
    {GlslStd450::Cosh, FloatFunction::Cosh},
    {GlslStd450::Tanh, FloatFunction::Tanh},
    {GlslStd450::Asinh, FloatFunction::Asinh},
    {GlslStd450::Acosh, FloatFunction::Acosh},
    {GlslStd450::Atanh, FloatFunction::Atanh},
    {GlslStd450::Exp, FloatFunction::Exp},
    {GlslStd450::Log, FloatFunction::Log},
    {GlslStd450::Exp2, FloatFunction::Exp2},
    {GlslStd450::Log2, FloatFunction::Log2},
    {GlslStd450::Sqrt, FloatFunction::Sqrt},
    {GlslStd450::InverseSqrt, FloatFunction::InverseSqrt},
};

/// The instruction says whether an integer is signed, and not its type.
TypedScalar read(GlslStd450 function, TypedScalar operand) {
    switch (function) {
        case GlslStd450::SAbs:
        case GlslStd450::SSign:
        case GlslStd450::SMin:
        case GlslStd450::SMax:
        case GlslStd450::SClamp:
        case GlslStd450::FindSMsb:
        case GlslStd450::Ldexp:
            return spirv::as_signed(operand);
        default:
            return spirv::as_unsigned(operand);
    }
}

bool is_defined(GlslStd450 function, ScalarKind kind, Scalar x, Scalar y, Scalar z) {
    switch (function) {
        case GlslStd450::Round:
            // The device chooses the direction of a half.
            return std::fabs(std::fmod(eval::to_double(kind, x), 1.0)) != 0.5;
        case GlslStd450::Atan2:
            return !eval::is_zero(kind, x) || !eval::is_zero(kind, y);
        case GlslStd450::Pow:
            return eval::compare(Comparison::Greater, kind, eval::is_zero(kind, x) ? y : x, {});
        case GlslStd450::FClamp:
        case GlslStd450::UClamp:
        case GlslStd450::SClamp:
        case GlslStd450::NClamp:
            return eval::compare(Comparison::LessEqual, kind, y, z);
        case GlslStd450::SmoothStep:
            return eval::compare(Comparison::Less, kind, x, y);
        default:
            return true;
    }
}

std::optional<Scalar> evaluate_float_function(GlslStd450 function, ScalarKind kind, Scalar x) {
    for (const FloatRow& row : float_functions) {
        if (row.function == function) {
            return eval::apply(row.action, kind, x);
        }
    }
    return std::nullopt;
}

std::optional<Scalar> evaluate_component(GlslStd450 function, ScalarKind kind, Scalar x, Scalar y, Scalar z) {
    switch (function) {
        case GlslStd450::Round:
            return eval::apply(FloatFunction::RoundEven, kind, x);
        case GlslStd450::FAbs:
        case GlslStd450::SAbs:
            return eval::abs(kind, x);
        case GlslStd450::FSign:
        case GlslStd450::SSign:
            return eval::sign(kind, x);
        case GlslStd450::Atan2:
            return eval::atan2(kind, x, y);
        case GlslStd450::Pow:
            return eval::pow(kind, x, y);
        case GlslStd450::FMin:
        case GlslStd450::UMin:
        case GlslStd450::SMin:
        case GlslStd450::NMin:
            return eval::min(kind, x, y);
        case GlslStd450::FMax:
        case GlslStd450::UMax:
        case GlslStd450::SMax:
        case GlslStd450::NMax:
            return eval::max(kind, x, y);
        case GlslStd450::FClamp:
        case GlslStd450::UClamp:
        case GlslStd450::SClamp:
        case GlslStd450::NClamp:
            return eval::clamp(kind, x, y, z);
        case GlslStd450::FMix:
            return eval::mix(kind, x, y, z);
        case GlslStd450::Step:
            return eval::step(kind, x, y);
        case GlslStd450::SmoothStep:
            return eval::smooth_step(kind, x, y, z);
        case GlslStd450::Fma:
            return eval::fma(kind, x, y, z);
        case GlslStd450::Ldexp:
            return eval::ldexp(kind, x, y);
        case GlslStd450::FindILsb:
            return eval::find_lsb(kind, x);
        case GlslStd450::FindSMsb:
        case GlslStd450::FindUMsb:
            return eval::find_msb(kind, x);
        default:
            return evaluate_float_function(function, kind, x);
    }
}

bool evaluate_by_component(GlslStd450 function, Operands operands, Numbers& result) {
    return fill(result, [&](size_t index) -> std::optional<Scalar> {
        const TypedScalar x = read(function, operands.front().typed(index));
        const Scalar y = read(function, operands[operands.size() / 2].typed(index)).value;
        const Scalar z = read(function, operands.back().typed(index)).value;
        if (!is_defined(function, x.kind, x.value, y, z)) {
            return std::nullopt;
        }
        const std::optional<Scalar> value = evaluate_component(function, x.kind, x.value, y, z);
        return value ? std::optional(eval::wrap_integer(result.kind, value->bits)) : std::nullopt;
    });
}

std::optional<Packing> packing_of(GlslStd450 function) {
    switch (function) {
        case GlslStd450::PackSnorm4x8:
        case GlslStd450::PackSnorm2x16:
        case GlslStd450::UnpackSnorm4x8:
        case GlslStd450::UnpackSnorm2x16:
            return Packing::Snorm;
        case GlslStd450::PackUnorm4x8:
        case GlslStd450::PackUnorm2x16:
        case GlslStd450::UnpackUnorm4x8:
        case GlslStd450::UnpackUnorm2x16:
            return Packing::Unorm;
        case GlslStd450::PackHalf2x16:
        case GlslStd450::UnpackHalf2x16:
            return Packing::Half;
        default:
            return std::nullopt;
    }
}

void evaluate_packing(Packing packing, const Numbers& operand, Numbers& result) {
    if (result.count == 1) {
        result.values[0] = eval::wrap_integer(result.kind, eval::pack(packing, operand.all()).bits);
    } else {
        eval::unpack(packing, spirv::as_unsigned(operand.typed(0)).value, result.all());
    }
}

}  // namespace

bool evaluate_function(GlslStd450 function, Operands operands, Numbers& result) {
    const Numbers& first = operands.front();
    const Numbers& last = operands.back();
    const ScalarKind kind = first.kind;
    if (const std::optional<Packing> packing = packing_of(function)) {
        evaluate_packing(*packing, first, result);
        return true;
    }
    switch (function) {
        case GlslStd450::PackDouble2x32:
        case GlslStd450::UnpackDouble2x32:
            eval::bit_cast(kind, first.all(), result.kind, result.all());
            return true;
        case GlslStd450::Length:
            result.values[0] = eval::length(kind, first.all());
            return true;
        case GlslStd450::Distance:
            result.values[0] = eval::distance(kind, first.all(), last.all());
            return true;
        case GlslStd450::Determinant:
            result.values[0] = eval::determinant(kind, first.all(), first.rows);
            return true;
        case GlslStd450::MatrixInverse:
            eval::inverse(kind, first.all(), first.rows, result.all());
            return true;
        case GlslStd450::Cross:
            eval::cross(kind, first.all(), last.all(), result.all());
            return true;
        case GlslStd450::Normalize:
            eval::normalize(kind, first.all(), result.all());
            return true;
        case GlslStd450::FaceForward:
            eval::face_forward(kind, first.all(), operands[1].all(), last.all(), result.all());
            return true;
        case GlslStd450::Reflect:
            eval::reflect(kind, first.all(), last.all(), result.all());
            return true;
        case GlslStd450::Refract:
            eval::refract(kind, first.all(), operands[1].all(), eval::convert(last.kind, kind, last[0]), result.all());
            return true;
        default:
            return evaluate_by_component(function, operands, result);
    }
}

}  // namespace sheen::passes::simplification

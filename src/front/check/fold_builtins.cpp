#include <algorithm>
#include <utility>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/functions.h"
#include "eval/linear_algebra.h"
#include "eval/packing.h"
#include "front/builtins/intrinsic.h"
#include "front/check/fold_parts.h"

namespace sheen::front {

namespace {

/// A call with constant arguments, and the ways of getting its result from a function of `eval`.
struct Call {
    Arena& arena;
    const Type* type;
    Expressions arguments;

    ScalarKind kind() const {
        return arguments[0]->type->scalar;
    }

    eval::Components operator[](size_t argument) const {
        return components_of(arguments[argument]);
    }

    Scalar at(size_t argument, size_t index) const {
        return component_of(arguments[argument], index);
    }

    /// For a function of one component of each argument.
    template <typename... Scalars>
    Constant map(Scalar (*function)(ScalarKind, Scalars...)) const {
        return map(function, std::index_sequence_for<Scalars...>());
    }

    template <typename Function, size_t... Argument>
    Constant map(Function function, std::index_sequence<Argument...>) const {
        return map_components(arena, type, [&](size_t index) { return function(kind(), at(Argument, index)...); });
    }

    Constant map(eval::FloatFunction function) const {
        return map_components(arena, type, [&](size_t index) { return eval::apply(function, kind(), at(0, index)); });
    }

    Constant map(eval::Operator operation) const {
        return map_components(arena, type,
                              [&](size_t index) { return eval::apply(operation, kind(), at(0, index), at(1, index)); });
    }

    Constant map(eval::Comparison comparison) const {
        return map_components(arena, type, [&](size_t index) {
            return Scalar::from_bool(eval::compare(comparison, kind(), at(0, index), at(1, index)));
        });
    }

    /// For a function that writes the whole result into its last parameter.
    template <typename Function, typename... Inputs>
    Constant fill(Function function, Inputs... inputs) const {
        return make_components(arena, type, [&](std::span<Scalar> result) { function(inputs..., result); });
    }

    /// Every component is `value`.
    Constant give(Scalar value) const {
        return map_components(arena, type, [&](size_t) { return value; });
    }
};

Constant select_components(const Call& call) {
    return map_components(call.arena, call.type,
                          [&](size_t index) { return call.at(call.at(2, index).as_bool() ? 1 : 0, index); });
}

bool holds(eval::Components bools, bool value) {
    return std::find(bools.begin(), bools.end(), Scalar::from_bool(value)) != bools.end();
}

/// The ratio of indices is a `float` even where the vectors are not.
Constant fold_refract(const Call& call) {
    const Scalar eta = eval::convert(call.arguments[2]->type->scalar, call.kind(), call.at(2, 0));
    return call.fill(eval::refract, call.kind(), call[0], call[1], eta);
}

/// A component of a vector, or a byte of a scalar that holds four, extended to 64 bits.
uint64_t dot_factor(const Call& call, size_t argument, size_t index) {
    const Type* type = call.arguments[argument]->type;
    if (type->is_vector()) {
        return call.at(argument, index).bits;
    }
    const ScalarKind byte = is_signed_integer(type->scalar) ? ScalarKind::Int8 : ScalarKind::Uint8;
    return eval::wrap_integer(byte, call.at(argument, 0).bits >> (8 * index)).bits;
}

Scalar add_saturating(ScalarKind kind, Scalar left, Scalar right) {
    const Scalar sum = eval::wrap_integer(kind, left.bits + right.bits);
    if (!is_signed_integer(kind)) {
        return sum.bits < left.bits ? eval::wrap_integer(kind, UINT64_MAX) : sum;
    }
    const bool goes_down = right.as_signed() < 0;
    if (goes_down == (sum.as_signed() < left.as_signed())) {
        return sum;
    }
    const uint64_t sign_bit = uint64_t{1} << (bit_width(kind) - 1);
    return eval::wrap_integer(kind, goes_down ? sign_bit : sign_bit - 1);
}

Scalar fold_integer_dot(const Call& call) {
    const Type* input = call.arguments[0]->type;
    const size_t count = input->is_vector() ? input->rows : 4;
    uint64_t sum = 0;
    for (size_t index = 0; index < count; ++index) {
        sum += dot_factor(call, 0, index) * dot_factor(call, 1, index);
    }
    const Scalar product = eval::wrap_integer(call.type->scalar, sum);
    return call.arguments.size() == 3 ? add_saturating(call.type->scalar, product, call.at(2, 0)) : product;
}

std::optional<Constant> fold_float_function(Intrinsic intrinsic, const Call& call) {
    switch (intrinsic) {
        case Intrinsic::Radians:
            return call.map(eval::FloatFunction::Radians);
        case Intrinsic::Degrees:
            return call.map(eval::FloatFunction::Degrees);
        case Intrinsic::Sin:
            return call.map(eval::FloatFunction::Sin);
        case Intrinsic::Cos:
            return call.map(eval::FloatFunction::Cos);
        case Intrinsic::Tan:
            return call.map(eval::FloatFunction::Tan);
        case Intrinsic::Asin:
            return call.map(eval::FloatFunction::Asin);
        case Intrinsic::Acos:
            return call.map(eval::FloatFunction::Acos);
        case Intrinsic::Atan:
            return call.map(eval::FloatFunction::Atan);
        case Intrinsic::Sinh:
            return call.map(eval::FloatFunction::Sinh);
        case Intrinsic::Cosh:
            return call.map(eval::FloatFunction::Cosh);
        case Intrinsic::Tanh:
            return call.map(eval::FloatFunction::Tanh);
        case Intrinsic::Asinh:
            return call.map(eval::FloatFunction::Asinh);
        case Intrinsic::Acosh:
            return call.map(eval::FloatFunction::Acosh);
        case Intrinsic::Atanh:
            return call.map(eval::FloatFunction::Atanh);
        case Intrinsic::Exp:
            return call.map(eval::FloatFunction::Exp);
        case Intrinsic::Log:
            return call.map(eval::FloatFunction::Log);
        case Intrinsic::Exp2:
            return call.map(eval::FloatFunction::Exp2);
        case Intrinsic::Log2:
            return call.map(eval::FloatFunction::Log2);
        case Intrinsic::Sqrt:
            return call.map(eval::FloatFunction::Sqrt);
        case Intrinsic::InverseSqrt:
            return call.map(eval::FloatFunction::InverseSqrt);
        case Intrinsic::Floor:
            return call.map(eval::FloatFunction::Floor);
        case Intrinsic::Trunc:
            return call.map(eval::FloatFunction::Trunc);
        case Intrinsic::Ceil:
            return call.map(eval::FloatFunction::Ceil);
        case Intrinsic::Fract:
            return call.map(eval::FloatFunction::Fract);
        case Intrinsic::Round:
        case Intrinsic::RoundEven:
            return call.map(eval::FloatFunction::RoundEven);
        default:
            return std::nullopt;
    }
}

/// ESSL 3.20, section 4.3.3, requires a constant's derivatives to be constant zeros.
std::optional<Constant> fold_common_function(Intrinsic intrinsic, const Call& call) {
    switch (intrinsic) {
        case Intrinsic::Atan2:
            return call.map(eval::atan2);
        case Intrinsic::Pow:
            return call.map(eval::pow);
        case Intrinsic::Abs:
            return call.map(eval::abs);
        case Intrinsic::Sign:
            return call.map(eval::sign);
        case Intrinsic::Mod:
            return call.map(eval::mod);
        case Intrinsic::Min:
            return call.map(eval::min);
        case Intrinsic::Max:
            return call.map(eval::max);
        case Intrinsic::Clamp:
            return call.map(eval::clamp);
        case Intrinsic::Mix:
            return call.map(eval::mix);
        case Intrinsic::Step:
            return call.map(eval::step);
        case Intrinsic::SmoothStep:
            return call.map(eval::smooth_step);
        case Intrinsic::IsNan:
            return call.map(eval::is_nan);
        case Intrinsic::IsInf:
            return call.map(eval::is_infinite);
        case Intrinsic::Fma:
            return call.map(eval::fma);
        case Intrinsic::Ldexp:
            return call.map(eval::ldexp);
        case Intrinsic::MixSelect:
            return select_components(call);
        case Intrinsic::DFdx:
        case Intrinsic::DFdy:
        case Intrinsic::DFdxFine:
        case Intrinsic::DFdyFine:
        case Intrinsic::DFdxCoarse:
        case Intrinsic::DFdyCoarse:
        case Intrinsic::Fwidth:
        case Intrinsic::FwidthFine:
        case Intrinsic::FwidthCoarse:
            return call.give({});
        default:
            return std::nullopt;
    }
}

std::optional<Constant> fold_bit_function(Intrinsic intrinsic, const Call& call) {
    switch (intrinsic) {
        case Intrinsic::BitfieldExtract:
            return call.map(eval::bitfield_extract);
        case Intrinsic::BitfieldInsert:
            return call.map(eval::bitfield_insert);
        case Intrinsic::BitfieldReverse:
            return call.map(eval::bitfield_reverse);
        case Intrinsic::BitCount:
            return call.map(eval::bit_count);
        case Intrinsic::FindLsb:
            return call.map(eval::find_lsb);
        case Intrinsic::FindMsb:
            return call.map(eval::find_msb);
        case Intrinsic::FloatBitsToInt:
        case Intrinsic::FloatBitsToUint:
        case Intrinsic::IntBitsToFloat:
        case Intrinsic::UintBitsToFloat:
        case Intrinsic::Reinterpret:
        case Intrinsic::PackDouble2x32:
        case Intrinsic::UnpackDouble2x32:
            return call.fill(eval::bit_cast, call.kind(), call[0], call.type->scalar);
        case Intrinsic::PackUnorm2x16:
        case Intrinsic::PackUnorm4x8:
            return call.give(eval::pack(eval::Packing::Unorm, call[0]));
        case Intrinsic::PackSnorm2x16:
        case Intrinsic::PackSnorm4x8:
            return call.give(eval::pack(eval::Packing::Snorm, call[0]));
        case Intrinsic::PackHalf2x16:
            return call.give(eval::pack(eval::Packing::Half, call[0]));
        case Intrinsic::UnpackUnorm2x16:
        case Intrinsic::UnpackUnorm4x8:
            return call.fill(eval::unpack, eval::Packing::Unorm, call.at(0, 0));
        case Intrinsic::UnpackSnorm2x16:
        case Intrinsic::UnpackSnorm4x8:
            return call.fill(eval::unpack, eval::Packing::Snorm, call.at(0, 0));
        case Intrinsic::UnpackHalf2x16:
            return call.fill(eval::unpack, eval::Packing::Half, call.at(0, 0));
        default:
            return std::nullopt;
    }
}

std::optional<Constant> fold_linear_algebra(Intrinsic intrinsic, const Call& call) {
    switch (intrinsic) {
        case Intrinsic::Length:
            return call.give(eval::length(call.kind(), call[0]));
        case Intrinsic::Distance:
            return call.give(eval::distance(call.kind(), call[0], call[1]));
        case Intrinsic::Dot:
            return call.give(eval::dot(call.kind(), call[0], call[1]));
        case Intrinsic::IntegerDot:
            return call.give(fold_integer_dot(call));
        case Intrinsic::Cross:
            return call.fill(eval::cross, call.kind(), call[0], call[1]);
        case Intrinsic::Normalize:
            return call.fill(eval::normalize, call.kind(), call[0]);
        case Intrinsic::FaceForward:
            return call.fill(eval::face_forward, call.kind(), call[0], call[1], call[2]);
        case Intrinsic::Reflect:
            return call.fill(eval::reflect, call.kind(), call[0], call[1]);
        case Intrinsic::Refract:
            return fold_refract(call);
        case Intrinsic::MatrixCompMult:
            return call.map(eval::Operator::Multiply);
        case Intrinsic::OuterProduct:
            return call.fill(eval::multiply, call.kind(), call[0], call[1], size_t{1});
        case Intrinsic::Transpose:
            return call.fill(eval::transpose, call[0], call.arguments[0]->type->rows);
        case Intrinsic::Determinant:
            return call.give(eval::determinant(call.kind(), call[0], call.arguments[0]->type->rows));
        case Intrinsic::Inverse:
            return call.fill(eval::inverse, call.kind(), call[0], call.type->rows);
        default:
            return std::nullopt;
    }
}

std::optional<Constant> fold_relation(Intrinsic intrinsic, const Call& call) {
    switch (intrinsic) {
        case Intrinsic::LessThan:
            return call.map(eval::Comparison::Less);
        case Intrinsic::LessThanEqual:
            return call.map(eval::Comparison::LessEqual);
        case Intrinsic::GreaterThan:
            return call.map(eval::Comparison::Greater);
        case Intrinsic::GreaterThanEqual:
            return call.map(eval::Comparison::GreaterEqual);
        case Intrinsic::Equal:
            return call.map(eval::Comparison::Equal);
        case Intrinsic::NotEqual:
            return call.map(eval::Comparison::NotEqual);
        case Intrinsic::Any:
            return call.give(Scalar::from_bool(holds(call[0], true)));
        case Intrinsic::All:
            return call.give(Scalar::from_bool(!holds(call[0], false)));
        case Intrinsic::Not:
            return call.map(eval::complement);
        default:
            return std::nullopt;
    }
}

}  // namespace

std::optional<Constant> fold_builtin(Arena& arena, Intrinsic intrinsic, const Type* type, Expressions arguments) {
    const Call call{arena, type, arguments};
    for (const auto family :
         {fold_float_function, fold_common_function, fold_linear_algebra, fold_relation, fold_bit_function}) {
        if (const std::optional<Constant> value = family(intrinsic, call)) {
            return value;
        }
    }
    return std::nullopt;
}

}  // namespace sheen::front

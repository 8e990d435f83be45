#include "lower/builtin_helpers.h"

#include <cassert>

#include "front/builtins/intrinsic.h"
#include "lower/formula.h"

namespace sheen::lower {
namespace {

using front::Intrinsic;

/// What `unpremul` divides by in place of a smaller alpha, so that transparent black stays black.
constexpr float least_alpha = 0.0001F;

Formula cross_length(const Formula& left, const Formula& right) {
    return left.component(0) * right.component(1) - left.component(1) * right.component(0);
}

}  // namespace

ir::ValueId lower_helper_call(Context& context, const front::BuiltinCallExpression& call) {
    const Formula value(context, *call.arguments[0]);
    switch (call.intrinsic) {
        case Intrinsic::Saturate:
            return value.apply(spirv::GlslStd450::FClamp, {value.number(0), value.number(1)}).emit();
        case Intrinsic::Premultiply: {
            const Formula alpha = value.component(3);
            return (value.rgb() * alpha).joined(alpha).emit();
        }
        case Intrinsic::Unpremultiply: {
            const Formula alpha = value.component(3);
            return (value.rgb() / max(alpha, value.number(least_alpha))).joined(alpha).emit();
        }
        case Intrinsic::CrossLength2d:
            return cross_length(value, Formula(context, *call.arguments[1])).emit();
        default:
            assert(call.intrinsic == Intrinsic::Perpendicular);
            return value.component(1).apply(spirv::Op::FNegate).joined(value.component(0)).emit();
    }
}

}  // namespace sheen::lower

// Which calls of built-in functions are constant expressions.

#include <algorithm>

#include "eval/convert.h"
#include "eval/functions.h"
#include "front/builtins/intrinsic.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"
#include "front/sksl/calls.h"
#include "front/sksl/coercion.h"
#include "front/sksl/constants.h"
#include "front/sksl/folding.h"

namespace sheen::front::sksl {
namespace {

/// GLSL folds these, but SkSL does not.
bool is_left_to_run_time(Intrinsic intrinsic) {
    return intrinsic == Intrinsic::IsNan || intrinsic == Intrinsic::IsInf || intrinsic == Intrinsic::DFdx ||
           intrinsic == Intrinsic::DFdy || intrinsic == Intrinsic::Fwidth;
}

Constant fold_saturate(Arena& arena, const BuiltinCallExpression& call) {
    const ScalarKind kind = call.type->scalar;
    const Scalar one = eval::convert(ScalarKind::Float32, kind, Scalar::from_float(1));
    return map_components(arena, call.type, [&](size_t index) {
        return eval::clamp(kind, component_of(call.arguments[0], index), Scalar(), one);
    });
}

bool fits_result(const BuiltinCallExpression& call, Scalar component) {
    if (is_float(call.type->scalar)) {
        return is_in_range(call.type, number_of(call.type, component));
    }
    // The magnitude of the least integer wraps around.
    return call.intrinsic != Intrinsic::Abs || component.as_signed() >= 0;
}

std::optional<Constant> fold_call(Arena& arena, const BuiltinCallExpression& call) {
    if (is_left_to_run_time(call.intrinsic)) {
        return std::nullopt;
    }
    const std::optional<Constant> value = call.intrinsic == Intrinsic::Saturate
                                              ? fold_saturate(arena, call)
                                              : fold_builtin(arena, call.intrinsic, call.type, call.arguments);
    const auto fits_type = [&](Scalar component) {
        return fits_result(call, component);
    };
    return value && std::all_of(value->components.begin(), value->components.end(), fits_type) ? value : std::nullopt;
}

}  // namespace

const Expression* finish_builtin_call(Context& context, BuiltinCallExpression* call) {
    if (call->intrinsic == Intrinsic::CombineSampler) {
        auto* combined = make_node<ConstructorExpression>(context, call->type, call->span);
        combined->arguments = call->arguments;
        add_operand(*combined, *call);
        return combined;
    }
    call->precision = precision_of(call->type);
    if (call->constness == Constness::Constant) {
        if (const std::optional<Constant> value = fold_call(context.arena, *call)) {
            return replace_by(context, *call, *value);
        }
    }
    call->constness = Constness::Runtime;
    return finish_node(context, call);
}

}  // namespace sheen::front::sksl

#pragma once

#include "front/check/nodes.h"

namespace sheen::front {

/// The node that names `variable`, which is not folded to a constant. Nothing is checked or recorded.
inline VariableExpression* make_variable_use(Context& context, Variable& variable, Span span) {
    auto* use = make_node<VariableExpression>(context, variable.type, span);
    use->variable = &variable;
    use->constness = variable.constness;
    use->precision = variable.qualifiers.precision;
    return use;
}

}  // namespace sheen::front

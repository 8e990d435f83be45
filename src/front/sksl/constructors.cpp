// Constructors of scalars, vectors and matrices. Unlike GLSL's, they never drop a component.

#include "front/check/nodes.h"
#include "front/sksl/coercion.h"
#include "front/sksl/expressions.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error invalid_constructor_argument{"invalid-constructor-argument", "cannot make '{}' from '{}'{}"};
constexpr diag::Error wrong_component_count{"wrong-component-count", "'{}' takes exactly {}, but gets {}"};

bool is_2x2(const Type* type) {
    return type->rows == 2 && type->columns == 2;
}

bool check_argument(Context& context, const Type* type, const Expression& argument, size_t argument_count) {
    const Type* from = argument.type;
    if (from->is_scalar() || from->is_vector()) {
        return true;
    }
    const bool takes_matrix = type->is_matrix() || (type->rows == 4 && is_2x2(from));
    if (from->is_matrix() && takes_matrix && argument_count == 1) {
        return true;
    }
    const std::string_view reason = from->is_matrix() && takes_matrix ? " among other arguments" : "";
    const diag::Report report =
        context.report(invalid_constructor_argument, argument.span, context.spell(type), context.spell(from), reason);
    if (from->is_matrix()) {
        report.note({}, "pick {} first", type->is_scalar() ? "a component with '[0][0]'" : "its columns with '[]'");
    }
    return false;
}

bool check_component_count(Context& context, const Type* type, Expressions arguments, Span span) {
    const Type* first = arguments[0]->type;
    if (arguments.size() == 1 && !first->is_vector()) {
        return true;
    }
    size_t count = 0;
    for (const Expression* argument : arguments) {
        count += argument->type->rows;
    }
    const unsigned needed = type->component_count();
    if (count == needed) {
        return true;
    }
    const std::string_view demand = diag::format_text(context.arena, "{} component{}", needed, needed == 1 ? "" : "s");
    const diag::Report report = context.report(wrong_component_count, span, context.spell(type), demand, count);
    if (arguments.size() == 1 && count > needed) {
        report.note({}, "select components with a swizzle such as '.{}'", std::string_view("xyz", needed));
    }
    return false;
}

const Type* with_shape_of(const Type* type, const Type* shape) {
    return with_shape(type, shape->rows, shape->columns);
}

/// A matrix is reshaped before it is cast, since only floats make matrices.
const Expression* reshape_matrix(Context& context, const Type* type, Expressions matrix, Span span) {
    return cast(context, make_numeric_constructor(context, with_shape_of(matrix[0]->type, type), matrix, span), type);
}

}  // namespace

const Expression* make_numeric_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    auto* node = make_node<ConstructorExpression>(context, type, span);
    node->arguments = arguments;
    node->precision = precision_of(type);
    for (const Expression* argument : arguments) {
        add_operand(*node, *argument);
    }
    return finish_node(context, node);
}

const Expression* check_numeric_constructor(Context& context, const Type* type, Expressions arguments, Span span) {
    for (const Expression* argument : arguments) {
        if (!check_argument(context, type, *argument, arguments.size())) {
            return make_error(context, span);
        }
    }
    if (!check_component_count(context, type, arguments, span)) {
        return make_error(context, span);
    }
    if (with_shape_of(type, arguments[0]->type) == type) {
        return widen_span(cast(context, arguments[0], type), span);
    }
    if (arguments[0]->type->is_matrix()) {
        return reshape_matrix(context, type, arguments, span);
    }
    const std::span<const Expression*> parts = context.arena.make_array<const Expression*>(arguments.size());
    for (size_t index = 0; index < parts.size(); ++index) {
        parts[index] = cast(context, arguments[index], with_shape_of(type, arguments[index]->type));
        if (parts[index]->is_error()) {
            return make_error(context, span);
        }
    }
    return make_numeric_constructor(context, type, parts, span);
}

}  // namespace sheen::front::sksl

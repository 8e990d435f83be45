#include "front/sksl/constants.h"

#include <cfloat>
#include <charconv>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "front/check/nodes.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error constant_out_of_range{"constant-out-of-range",
                                            "{} is out of range for '{}', which holds {} to {}"};
constexpr diag::Error zero_divisor{"zero-divisor", "this divides by zero"};

struct Range {
    double least = 0;
    double most = 0;
};

Range range_of(const Type* type) {
    constexpr double largest_half = 65504;
    const bool is_medium = type->flavor == Flavor::Medium;
    switch (type->scalar) {
        case ScalarKind::Int32:
            return is_medium ? Range{INT16_MIN, INT16_MAX} : Range{INT32_MIN, INT32_MAX};
        case ScalarKind::Uint32:
            return is_medium ? Range{0, UINT16_MAX} : Range{0, UINT32_MAX};
        case ScalarKind::Float32:
            return is_medium ? Range{-largest_half, largest_half} : Range{-FLT_MAX, FLT_MAX};
        default:
            return {-DBL_MAX, DBL_MAX};
    }
}

std::string_view spell_number(Arena& arena, double number) {
    constexpr int digits_of_uint = 10;
    char text[32];
    const char* end = std::to_chars(text, std::end(text), number, std::chars_format::general, digits_of_uint).ptr;
    return arena.copy(std::string_view(text, static_cast<size_t>(end - text)));
}

std::optional<Scalar> known_as(const Expression& operand, unsigned index, const Type* to) {
    const std::optional<Scalar> component = known_component(operand, index);
    if (!component || stored_kind(operand.type) == to->scalar) {
        return component;
    }
    return eval::convert(stored_kind(operand.type), to->scalar, *component);
}

/// For a matrix that is made from one scalar or one matrix.
std::optional<Scalar> known_in_matrix(const Type* type, const Expression& source, unsigned index) {
    const unsigned column = index / type->rows;
    const unsigned row = index % type->rows;
    if (source.type->is_scalar()) {
        return column == row ? known_as(source, 0, type) : Scalar{};
    }
    if (column < source.type->columns && row < source.type->rows) {
        return known_as(source, column * source.type->rows + row, type);
    }
    return column == row ? eval::one(type->scalar) : Scalar{};
}

std::optional<Scalar> known_in_constructor(const ConstructorExpression& constructor, unsigned index) {
    const Type* type = constructor.type;
    if (constructor.arguments.size() == 1) {
        const Expression& only = *constructor.arguments[0];
        if (type->is_matrix() && !only.type->is_vector()) {
            return known_in_matrix(type, only, index);
        }
        return known_as(only, only.type->is_scalar() ? 0 : index, type);
    }
    for (const Expression* argument : constructor.arguments) {
        if (index < argument->type->component_count()) {
            return known_as(*argument, index, type);
        }
        index -= argument->type->component_count();
    }
    return std::nullopt;
}

}  // namespace

const Expression* make_literal(Context& context, ScalarKind kind, Scalar value, Span span) {
    if (!is_integer(kind)) {
        const Type* type = numeric_type(kind, 1, 1, Flavor::Literal);
        return make_constant(context, type, {.components = {context.arena.make(value), 1}}, span);
    }
    const Scalar* magnitude = context.arena.make(Scalar{eval::encoding(kind, value)});
    const Type* type = numeric_type(ScalarKind::Int32, 1, 1, Flavor::Literal);
    return make_constant(context, type, {.components = {magnitude, 1}}, span);
}

double number_of(const Type* type, Scalar component) {
    if (is_float(type->scalar)) {
        return eval::to_double(type->scalar, component);
    }
    return static_cast<double>(component.as_signed());
}

bool is_in_range(const Type* type, double number) {
    const Range range = range_of(type);
    return number >= range.least && number <= range.most;
}

bool has_overflowed(const Expression& expression) {
    const auto* constant = expression.get_if<ConstantExpression>();
    const bool is_named = constant != nullptr && constant->origin != nullptr;
    return is_named ? constant->origin->initializer->has_overflowed : expression.has_overflowed;
}

std::optional<Scalar> known_component(const Expression& expression, unsigned index) {
    switch (expression.kind) {
        case ExpressionKind::Constant:
            if (has_overflowed(expression)) {
                return std::nullopt;
            }
            return expression.as<ConstantExpression>().value.components[index];
        case ExpressionKind::Constructor:
            return known_in_constructor(expression.as<ConstructorExpression>(), index);
        case ExpressionKind::Conversion:
            return known_as(*expression.as<ConversionExpression>().operand, index, expression.type);
        case ExpressionKind::Swizzle: {
            const auto& swizzle = expression.as<SwizzleExpression>();
            return known_component(*swizzle.base, swizzle.components[index]);
        }
        default:
            return std::nullopt;
    }
}

bool check_range(Context& context, const Type* type, double number, Span span) {
    if (is_in_range(type, number)) {
        return true;
    }
    const Range range = range_of(type);
    context.report(constant_out_of_range, span, spell_number(context.arena, number), context.spell(with_shape(type, 1)),
                   spell_number(context.arena, range.least), spell_number(context.arena, range.most));
    return false;
}

bool check_range(Context& context, const Type* type, const Expression& expression) {
    if (!is_integer(type->scalar) && type->flavor != Flavor::Medium) {
        return true;
    }
    for (unsigned index = 0; index < expression.type->component_count(); ++index) {
        const std::optional<Scalar> component = known_component(expression, index);
        if (component && !check_range(context, type, number_of(expression.type, *component), expression.span)) {
            return false;
        }
    }
    return true;
}

bool check_divisor(Context& context, const Expression& dividend, const Expression& divisor) {
    for (unsigned index = 0; index < divisor.type->component_count(); ++index) {
        const std::optional<Scalar> component = known_component(divisor, index);
        if (component && eval::is_zero(stored_kind(divisor.type), *component)) {
            const diag::Report report = context.report(zero_divisor, divisor.span);
            report.highlight(dividend.span);
            if (divisor.type->is_matrix()) {
                report.note({}, "'/' divides by each component of a matrix; multiply by inverse() to undo a product");
            }
            return false;
        }
    }
    return true;
}

}  // namespace sheen::front::sksl

#include "front/check/conversions.h"

#include "front/check/nodes.h"
#include "front/dialects/sized_types.h"
#include "front/sksl/coercion.h"

namespace sheen::front {
namespace {

struct ImplicitConversion {
    ScalarKind from;
    ScalarKind to;
    Gate gate;
};

constexpr ImplicitConversion implicit_conversions[] = {
    {ScalarKind::Int32, ScalarKind::Float32, since(120, never)},
    {ScalarKind::Uint32, ScalarKind::Float32, since(130, never)},
    {ScalarKind::Int32, ScalarKind::Uint32, since(400, never).or_with(Extension::ARB_gpu_shader5)},
    {ScalarKind::Int32, ScalarKind::Float64, promoted::doubles},
    {ScalarKind::Uint32, ScalarKind::Float64, promoted::doubles},
    {ScalarKind::Float32, ScalarKind::Float64, promoted::doubles},
    {ScalarKind::Int32, ScalarKind::Int64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::Int32, ScalarKind::Uint64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::Uint32, ScalarKind::Uint64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::Int64, ScalarKind::Uint64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::Int64, ScalarKind::Float64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::Uint64, ScalarKind::Float64, with(Extension::ARB_gpu_shader_int64)},
    {ScalarKind::BFloat16, ScalarKind::Float32, with(Extension::EXT_bfloat16)},
    {ScalarKind::BFloat16, ScalarKind::Float64, with(Extension::EXT_bfloat16)},
};

/// The tables of GL_EXT_shader_explicit_arithmetic_types, for two kinds that differ.
bool widens(ScalarKind from, ScalarKind to) {
    if (from == ScalarKind::Bool || to == ScalarKind::Bool || to == ScalarKind::BFloat16) {
        return false;
    }
    if (is_float(from)) {
        return is_float(to) && bit_width(to) > bit_width(from);
    }
    return bit_width(to) > bit_width(from) || (bit_width(to) == bit_width(from) && !is_signed_integer(to));
}

bool same_shape(const Type* left, const Type* right) {
    return left->has_components() && left->kind == right->kind && left->rows == right->rows &&
           left->columns == right->columns;
}

}  // namespace

bool converts_implicitly(const Language& language, ScalarKind from, ScalarKind to) {
    if (from == to) {
        return true;
    }
    if (has_explicit_arithmetic(language)) {
        return widens(from, to);
    }
    for (const ImplicitConversion& conversion : implicit_conversions) {
        if (conversion.from == from && conversion.to == to) {
            return conversion.gate.is_open(language);
        }
    }
    return false;
}

bool converts_implicitly(const Language& language, const Type* from, const Type* to) {
    if (language.is_sksl()) {
        return sksl::can_coerce(language, from, to);
    }
    return same_type(from, to) || (same_shape(from, to) && converts_implicitly(language, from->scalar, to->scalar));
}

const Expression* convert_components(Context& context, const Expression* expression, ScalarKind to) {
    if (expression->is_error() || expression->type->scalar == to) {
        return expression;
    }
    auto* conversion = make_node<ConversionExpression>(context, with_scalar(expression->type, to), expression->span);
    conversion->operand = expression;
    conversion->precision = takes_precision(to) ? expression->precision : Precision::None;
    add_operand(*conversion, *expression);
    return finish_node(context, conversion);
}

const Expression* try_convert(Context& context, const Expression* expression, const Type* to) {
    if (expression->type == to) {
        return expression;
    }
    if (innermost_element(expression->type)->is_error() || innermost_element(to)->is_error()) {
        return make_error(context, expression->span);
    }
    if (context.language.is_sksl()) {
        return sksl::try_coerce(context, expression, to);
    }
    if (!converts_implicitly(context.language, expression->type, to)) {
        return nullptr;
    }
    return to->has_components() ? convert_components(context, expression, to->scalar) : expression;
}

void suggest_constructor(Context& context, const diag::Report& report, const Type* from, const Type* to) {
    if (!from->has_components() || !to->has_components()) {
        return;
    }
    if (same_shape(from, to) || from->is_scalar() || (from->is_matrix() && to->is_matrix())) {
        report.note({}, "write '{}(...)' to convert it", context.spell(to));
    } else if (from->is_vector() && !to->is_matrix() && to->rows < from->rows) {
        report.note({}, "select components with a swizzle such as '.{}'", std::string_view("xyz", to->rows));
    }
}

}  // namespace sheen::front

#include "front/check/narrow_types.h"

#include "front/check/conversions.h"
#include "front/dialects/sized_types.h"

namespace sheen::front {
namespace {

constexpr diag::Error bfloat_operand{"bfloat-operand", "operators do not take '{}'; convert it to 'float' first"};
constexpr diag::Error bfloat_and_bool{"bfloat-and-bool", "cannot make '{}' from '{}'; go by way of 'float'"};

struct NarrowKind {
    Content content;
    ScalarKind scalar;
};

constexpr NarrowKind narrow_kinds[] = {
    {Content::Integer8, ScalarKind::Int8},
    {Content::Integer16, ScalarKind::Int16},
    {Content::Float16, ScalarKind::Float16},
};

}  // namespace

bool check_not_storage_only(Context& context, const Type* type, Span span, std::string_view use) {
    const Contents contents = contents_of(type);
    for (const NarrowKind& kind : narrow_kinds) {
        if (contents.has(kind.content) && !context.allows(arithmetic_gate(kind.scalar))) {
            const std::string_view subject = diag::format_text(context.arena, "{} '{}'", use, context.spell(type));
            return context.require(arithmetic_gate(kind.scalar), span, subject);
        }
    }
    return true;
}

bool check_narrow_operand(Context& context, const Expression& operand) {
    if (contents_of(operand.type).has(Content::BFloat16)) {
        context.report(bfloat_operand, operand.span, context.spell(operand.type));
        return false;
    }
    return check_not_storage_only(context, operand.type, operand.span, "an operator on");
}

bool check_narrow_conversion(Context& context, const Type* type, const Expression& argument) {
    const ScalarKind from = argument.type->scalar;
    if ((from == ScalarKind::BFloat16 && type->scalar == ScalarKind::Bool) ||
        (from == ScalarKind::Bool && type->scalar == ScalarKind::BFloat16)) {
        context.report(bfloat_and_bool, argument.span, context.spell(type), context.spell(argument.type));
        return false;
    }
    return true;
}

const Expression* promote_integer(Context& context, const Expression* integer) {
    const bool is_narrow = bit_width(integer->type->scalar) < 32;
    return is_narrow ? convert_components(context, integer, ScalarKind::Int32) : integer;
}

}  // namespace sheen::front

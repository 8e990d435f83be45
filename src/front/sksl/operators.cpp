#include "front/sksl/coercion.h"
#include "front/sksl/expressions.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error operator_beyond_es2{"operator-beyond-es2", "'{}' is not allowed under the strict ES2 rules"};
constexpr diag::Error array_value_beyond_es2{
    "array-value-beyond-es2", "under the strict ES2 rules, '{}' cannot be made, copied or compared whole"};
constexpr diag::Error operand_not_passable{"operand-not-passable", "'{}' cannot take '{}', which {}"};

void note_version(const Context& context, const diag::Report& report) {
    if (!context.language.is_agsl) {
        report.note({}, "'#version 300' allows it, where Skia runs on ES3");
    }
}

std::string_view obstacle_to_passing(const Type* type, std::string_view sign) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Array)) {
        return type->is_array() ? "is an array" : "holds an array";
    }
    if (contents.has_any({Content::Opaque, Content::AtomicUint})) {
        return "is opaque";
    }
    return type->is_void() && sign != "," ? "is not a value" : "";
}

}  // namespace

const Type* common_type(const Language& language, const Type* left, const Type* right) {
    const Cost to_left = coercion_cost(right, left);
    const Cost to_right = coercion_cost(left, right);
    if (to_right < to_left) {
        return to_right.is_allowed(language) ? right : nullptr;
    }
    return to_left.is_allowed(language) ? left : nullptr;
}

bool require_integer_operator(Context& context, std::string_view sign, Span span) {
    if (!context.language.is_strict_es2()) {
        return true;
    }
    const diag::Report report = context.report(operator_beyond_es2, span, sign);
    if (sign == "%") {
        report.note({}, "mod() gives the remainder of floats");
    }
    note_version(context, report);
    return false;
}

bool require_array_values(Context& context, const Type* type, Span span) {
    if (!context.language.is_strict_es2() || !contents_of(type).has(Content::Array)) {
        return true;
    }
    note_version(context, context.report(array_value_beyond_es2, span, context.spell(type)));
    return false;
}

bool check_passed_operand(Context& context, const Expression& operand, std::string_view sign) {
    const std::string_view obstacle = obstacle_to_passing(operand.type, sign);
    if (!obstacle.empty()) {
        context.report(operand_not_passable, operand.span, sign, context.spell(operand.type), obstacle);
    }
    return obstacle.empty();
}

const Expression* settle_integer(Context& context, const Expression* operand) {
    return is_integer(operand->type->scalar) ? cast(context, operand, without_literal(operand->type)) : operand;
}

const Expression* settle_last_operand(Context& context, const Expression& left, const Expression* right) {
    const bool is_literal = right->type->flavor == Flavor::Literal && is_integer(right->type->scalar);
    return is_literal && left.type->is_scalar() && is_integer(left.type->scalar) ? cast(context, right, left.type)
                                                                                 : right;
}

const Expression* coerce_to_target(Context& context, const Expression* value, const Type* target) {
    if (!value->type->has_components() || !target->has_components()) {
        return value;
    }
    const Expression* coerced = try_coerce(context, value, with_shape(target, value->type->rows, value->type->columns));
    return coerced != nullptr ? coerced : value;
}

}  // namespace sheen::front::sksl

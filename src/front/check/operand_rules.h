#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

namespace sheen::front {

/// How two operand types fit a binary operator (GLSL 4.60, section 5.9).
struct OperandFit {
    const Type* result = nullptr;  ///< Null where they do not fit; `problem` then says why.
    const Type* left = nullptr;    ///< What each side is converted to.
    const Type* right = nullptr;
    std::string_view problem;
};

/// `operation` is not the comma, and neither type is poison.
OperandFit fit_operands(const Language& language, BinaryOperator operation, const Type* left, const Type* right);

/// No operator takes bfloat16, but beside a wider float it converts implicitly. Any other operand stays as it is.
const Expression* widen_bfloat(Context& context, const Expression* operand, const Expression& other);

/// Reports operands that do not fit. `sign` is the operator's span, and `spelling` its text.
void report_misfit(Context& context, const OperandFit& fit, std::string_view spelling, const Expression& left,
                   const Expression& right, Span sign);

/// `%`, the shifts and the bitwise operators.
constexpr Gate integer_operators = since(130, 300);

/// Reports an operator that the version only reserves.
bool require_operator(Context& context, BinaryOperator operation, Span sign);

}  // namespace sheen::front

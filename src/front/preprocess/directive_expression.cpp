#include "front/preprocess/directive_expression.h"

#include "base/numbers.h"

namespace sheen::front {
namespace {

constexpr diag::Error undefined_macro{"undefined-macro", "'{0}' is not a macro; in ESSL, test it with 'defined({0})'"};
constexpr diag::Error defined_from_macro{"defined-from-macro", "in ESSL, 'defined' cannot come from a macro"};
constexpr diag::Error directive_division{"directive-division-by-zero", "division by zero in a directive"};
constexpr diag::Error directive_shift{"directive-shift-range", "a shift in a directive must be by 0 to 63, not by {}"};

/// Zero for a token that is no binary operator here.
unsigned precedence_of(TokenKind kind) {
    switch (kind) {
        case TokenKind::Star:
        case TokenKind::Slash:
        case TokenKind::Percent:
            return 10;
        case TokenKind::Plus:
        case TokenKind::Minus:
            return 9;
        case TokenKind::ShiftLeft:
        case TokenKind::ShiftRight:
            return 8;
        case TokenKind::Less:
        case TokenKind::Greater:
        case TokenKind::LessEqual:
        case TokenKind::GreaterEqual:
            return 7;
        case TokenKind::EqualEqual:
        case TokenKind::BangEqual:
            return 6;
        case TokenKind::Ampersand:
            return 5;
        case TokenKind::Caret:
            return 4;
        case TokenKind::Bar:
            return 3;
        case TokenKind::AmpersandAmpersand:
            return 2;
        case TokenKind::BarBar:
            return 1;
        default:
            return 0;
    }
}

/// The comparisons and the logical operators.
bool test(TokenKind kind, uint64_t left, uint64_t right, bool is_unsigned) {
    const bool is_less = is_unsigned ? left < right : static_cast<int64_t>(left) < static_cast<int64_t>(right);
    switch (kind) {
        case TokenKind::Less:
            return is_less;
        case TokenKind::Greater:
            return !is_less && left != right;
        case TokenKind::LessEqual:
            return is_less || left == right;
        case TokenKind::GreaterEqual:
            return !is_less;
        case TokenKind::EqualEqual:
            return left == right;
        case TokenKind::BangEqual:
            return left != right;
        case TokenKind::AmpersandAmpersand:
            return left != 0 && right != 0;
        default:
            return left != 0 || right != 0;
    }
}

}  // namespace

std::optional<int64_t> DirectiveExpression::read() {
    const Value value = read_binary(1);
    return has_failed_ ? std::nullopt : std::optional(static_cast<int64_t>(value.bits));
}

DirectiveExpression::Value DirectiveExpression::read_binary(unsigned least_precedence) {
    ++depth_;
    Value left = read_unary();
    while (!has_failed_ && precedence_of(token_.kind) >= least_precedence) {
        const TokenKind kind = token_.kind;
        const Span span = token_.span();
        const bool was_evaluated = is_evaluated_;
        if (kind == (left.bits == 0 ? TokenKind::AmpersandAmpersand : TokenKind::BarBar)) {
            is_evaluated_ = false;
        }
        advance();
        const Value right = read_binary(precedence_of(kind) + 1);
        is_evaluated_ = was_evaluated;
        left = has_failed_ ? Value() : apply(kind, span, left, right);
    }
    --depth_;
    return left;
}

DirectiveExpression::Value DirectiveExpression::read_unary() {
    context_.arena.note_depth(depth_);
    if (depth_ > context_.limits.expression_depth) {
        context_.exceed_limit(token_.span(), "levels in an expression", context_.limits.expression_depth,
                              "expression_depth");
        has_failed_ = true;
        return {};
    }
    const TokenKind kind = token_.kind;
    if (kind != TokenKind::Plus && kind != TokenKind::Minus && kind != TokenKind::Tilde && kind != TokenKind::Bang) {
        return read_operand();
    }
    advance();
    ++depth_;
    Value value = read_unary();
    --depth_;
    if (kind == TokenKind::Minus) {
        value.bits = 0 - value.bits;
    } else if (kind == TokenKind::Tilde) {
        value.bits = ~value.bits;
    } else if (kind == TokenKind::Bang) {
        value = {value.bits == 0 ? 1U : 0U};
    }
    return value;
}

DirectiveExpression::Value DirectiveExpression::read_operand() {
    Value value;
    if (token_.kind == TokenKind::LeftParenthesis) {
        advance();
        value = read_binary(1);
        if (token_.kind != TokenKind::RightParenthesis) {
            return fail_expecting("')'");
        }
    } else if (token_.kind != TokenKind::Identifier) {
        value = read_literal();
    } else if (token_.text() == "defined") {
        value = read_defined();
    } else if (is_evaluated_ && context_.language.is_es()) {
        context_.diagnostics.report(undefined_macro, token_.span(), token_.text());
        has_failed_ = true;
    }
    if (!has_failed_) {
        advance();
    }
    return value;
}

/// Stops on its last token.
DirectiveExpression::Value DirectiveExpression::read_defined() {
    if (context_.language.is_es() && diag::Sources::is_in_macro(token_.location)) {
        context_.diagnostics.report(defined_from_macro, token_.span());
        has_failed_ = true;
        return {};
    }
    token_ = expander_.next_unexpanded();
    const bool has_parentheses = token_.kind == TokenKind::LeftParenthesis;
    if (has_parentheses) {
        token_ = expander_.next_unexpanded();
    }
    if (token_.kind != TokenKind::Identifier) {
        return fail_expecting("a macro's name after 'defined'");
    }
    const Value value{macros_.find(token_.name) != nullptr ? 1U : 0U};
    if (has_parentheses) {
        token_ = expander_.next_unexpanded();
        if (token_.kind != TokenKind::RightParenthesis) {
            return fail_expecting("')'");
        }
    }
    return value;
}

DirectiveExpression::Value DirectiveExpression::read_literal() {
    if (token_.kind != TokenKind::Number) {
        return fail_expecting("an integer");
    }
    const bool is_hexadecimal = token_.text().starts_with("0x") || token_.text().starts_with("0X");
    const std::string_view digits = token_.text().substr(is_hexadecimal ? 2 : 0);
    const unsigned plain_base = digits.starts_with('0') ? 8 : 10;
    const ParsedInteger parsed = parse_integer(digits, is_hexadecimal ? 16 : plain_base);
    const std::string_view suffix = digits.substr(parsed.length);
    if (parsed.length == 0 || (!suffix.empty() && suffix != "u" && suffix != "U")) {
        return fail_expecting("an integer");
    }
    if (parsed.overflows) {
        return fail_expecting("an integer that fits in 64 bits");
    }
    return {parsed.value, !suffix.empty() || parsed.value > INT64_MAX};
}

DirectiveExpression::Value DirectiveExpression::apply(TokenKind kind, Span span, Value left, Value right) {
    const bool is_unsigned = left.is_unsigned || right.is_unsigned;
    switch (kind) {
        case TokenKind::Star:
            return {left.bits * right.bits, is_unsigned};
        case TokenKind::Slash:
        case TokenKind::Percent:
            return divide(kind, span, left, right);
        case TokenKind::Plus:
            return {left.bits + right.bits, is_unsigned};
        case TokenKind::Minus:
            return {left.bits - right.bits, is_unsigned};
        case TokenKind::ShiftLeft:
        case TokenKind::ShiftRight:
            return shift(kind, span, left, right);
        case TokenKind::Ampersand:
            return {left.bits & right.bits, is_unsigned};
        case TokenKind::Caret:
            return {left.bits ^ right.bits, is_unsigned};
        case TokenKind::Bar:
            return {left.bits | right.bits, is_unsigned};
        default:
            return {test(kind, left.bits, right.bits, is_unsigned) ? 1U : 0U};
    }
}

DirectiveExpression::Value DirectiveExpression::divide(TokenKind kind, Span span, Value left, Value right) {
    if (right.bits == 0) {
        if (is_evaluated_) {
            context_.diagnostics.report(directive_division, span);
            has_failed_ = true;
        }
        return {};
    }
    const bool is_unsigned = left.is_unsigned || right.is_unsigned;
    uint64_t quotient = 0 - left.bits;  // By -1, which would trap for the least integer.
    if (is_unsigned) {
        quotient = left.bits / right.bits;
    } else if (right.bits != UINT64_MAX) {
        quotient = static_cast<uint64_t>(static_cast<int64_t>(left.bits) / static_cast<int64_t>(right.bits));
    }
    return {kind == TokenKind::Slash ? quotient : left.bits - quotient * right.bits, is_unsigned};
}

DirectiveExpression::Value DirectiveExpression::shift(TokenKind kind, Span span, Value left, Value right) {
    if (right.bits >= 64) {
        if (is_evaluated_) {
            context_.diagnostics.report(directive_shift, span, static_cast<int64_t>(right.bits));
            has_failed_ = true;
        }
        return {};
    }
    if (kind == TokenKind::ShiftLeft) {
        return {left.bits << right.bits, left.is_unsigned};
    }
    const auto extended = static_cast<uint64_t>(static_cast<int64_t>(left.bits) >> right.bits);
    return {left.is_unsigned ? left.bits >> right.bits : extended, left.is_unsigned};
}

DirectiveExpression::Value DirectiveExpression::fail_expecting(std::string_view wanted) {
    if (!has_failed_) {
        context_.report_expected(token_, wanted);
    }
    has_failed_ = true;
    return {};
}

}  // namespace sheen::front

// What SkSL's grammar has that GLSL's does not.

#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/parse/parser.h"
#include "front/sksl/habits.h"

namespace sheen::front {

const Expression* Parser::parse_numeric_swizzle(const Expression* base) {
    const std::string_view text = cursor_.token().text().substr(1);
    const Identifier name = {context_.names.intern(text), {cursor_.span().begin + 1, cursor_.span().end}, text};
    cursor_.advance();
    return check_selection(context_, base, name);
}

/// A call of one of GLSL's functions whose name is a keyword here, such as `texture2D(`. Halts after its error.
bool Parser::reject_glsl_call() {
    if (!context_.language.is_sksl() || cursor_.row()->type.kind == TypeKind::Scalar ||
        cursor_.peek().kind != TokenKind::LeftParenthesis ||
        !sksl::report_glsl_habit(context_, cursor_.identifier(), sksl::Use::Call)) {
        return false;
    }
    cursor_.halt();
    return true;
}

/// After a '('. Skia reads a type or a function as an operand, so `(half4)(c)` and `(sin)(x)` are calls.
bool Parser::at_word_in_parentheses() {
    const bool is_word = cursor_.at_name() || cursor_.keyword() == Keyword::Type;
    return is_word && cursor_.peek().kind == TokenKind::RightParenthesis;
}

const Expression* Parser::parse_word_in_parentheses(Span open) {
    const Identifier word = cursor_.identifier();
    const Type* type = at_type() ? parse_type_name() : nullptr;
    if (type == nullptr) {
        cursor_.advance();
    }
    cursor_.advance();
    const Span span = cursor_.span_from(open);
    if (cursor_.at(TokenKind::LeftParenthesis)) {
        return type == nullptr ? parse_call(word) : parse_constructor({type, span});
    }
    if (type != nullptr) {
        reject_cast(span, word.text);
        return make_error(context_, span);
    }
    return check_name(context_, {word.id, span, word.text});
}

}  // namespace sheen::front

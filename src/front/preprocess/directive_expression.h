#pragma once

#include <cstdint>
#include <optional>

#include "front/preprocess/expander.h"

namespace sheen::front {

/// Reads the integer expressions of `#if`, `#elif` and `#line`. As in C++, they have 64 bits (GLSL 4.60, section 3.3).
class DirectiveExpression {
public:
    DirectiveExpression(PreprocessorContext& context, MacroTable& macros, Expander& expander)
        : context_(context), macros_(macros), expander_(expander), token_(expander.next()) {}

    /// Absent after an error.
    std::optional<int64_t> read();

    /// The first token that no expression has used.
    const Token& token() const {
        return token_;
    }

    void advance() {
        token_ = expander_.next();
    }

private:
    struct Value {
        uint64_t bits = 0;
        bool is_unsigned = false;
    };

    Value read_binary(unsigned least_precedence);
    Value read_unary();
    Value read_operand();
    Value read_defined();
    Value read_literal();
    Value apply(TokenKind kind, Span span, Value left, Value right);
    Value divide(TokenKind kind, Span span, Value left, Value right);
    Value shift(TokenKind kind, Span span, Value left, Value right);
    Value fail_expecting(std::string_view wanted);

    PreprocessorContext& context_;
    MacroTable& macros_;
    Expander& expander_;
    Token token_;
    uint32_t depth_ = 0;
    bool is_evaluated_ = true;  ///< False in the operand that `&&` or `||` passes over.
    bool has_failed_ = false;
};

}  // namespace sheen::front

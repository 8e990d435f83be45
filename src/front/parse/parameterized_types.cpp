// Type parameters in angle brackets, and functions as arguments (GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix2).

#include "front/check/parameterized_types.h"

#include "front/check/cooperative_calls.h"
#include "front/check/spirv_clauses.h"
#include "front/parse/parser.h"

namespace sheen::front {

/// Also where the extension is missing, unless the source gives the word a meaning of its own.
bool Parser::at_parameterized_type() const {
    const KeywordRow* row = cursor_.row();
    return row != nullptr && Type{.kind = row->type.kind}.is_parameterized() &&
           (cursor_.keyword() == Keyword::Type || context_.scopes.find(cursor_.token().name) == nullptr);
}

const Type* Parser::parse_parameterized_type() {
    const Nesting nesting = nest_expression();
    if (cursor_.is_halted()) {
        return error_type();
    }
    const Span first = cursor_.span();
    const TypeKind kind = cursor_.row()->type.kind;
    const bool is_available = context_.allows(cursor_.row()->gate);
    cursor_.require_word();
    cursor_.advance();
    if (!is_available) {
        // The parameters would only repeat the mistake.
        if (cursor_.at(TokenKind::Less)) {
            skip_type_parameters();
        }
        return error_type();
    }
    cursor_.expect(TokenKind::Less, "'<'");
    const Type* component = nullptr;
    if (kind == TypeKind::CooperativeMatrix) {
        component = as_builtin_scalar(parse_type().type);
        cursor_.expect(TokenKind::Comma, "','");
    }
    const size_t start = arguments_.size();
    do {
        const Expression* argument = parse_shift();
        arguments_.push_back(context_.arena, argument);
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::Greater, "',' or '>'");
    const Expressions arguments = take(arguments_, start);
    if (cursor_.is_halted()) {
        return error_type();
    }
    return check_parameterized_type(context_, kind, component, arguments, cursor_.span_from(first));
}

void Parser::skip_type_parameters() {
    uint32_t parentheses = 0;
    while (!cursor_.at(TokenKind::End) && !cursor_.at(TokenKind::Semicolon)) {
        if (parentheses == 0 && cursor_.accept(TokenKind::Greater)) {
            return;
        }
        parentheses += cursor_.at(TokenKind::LeftParenthesis) ? 1 : 0;
        parentheses -= cursor_.at(TokenKind::RightParenthesis) && parentheses > 0 ? 1 : 0;
        cursor_.advance();
    }
    cursor_.halt();
}

/// A function's name, or else any argument.
const Expression* Parser::parse_function_argument() {
    const Symbol* symbol = cursor_.at_name() ? context_.scopes.find(cursor_.token().name) : nullptr;
    if (symbol == nullptr || symbol->kind != SymbolKind::Function ||
        (cursor_.peek().kind != TokenKind::Comma && cursor_.peek().kind != TokenKind::RightParenthesis)) {
        return parse_assignment();
    }
    const Expression* name = make_function_name(context_, symbol->function, cursor_.span());
    cursor_.advance();
    return name;
}

}  // namespace sheen::front

// `[[...]]` before a statement, and before or after a function's header.

#include "front/check/attributes.h"

#include "front/parse/parser.h"

namespace sheen::front {
namespace {

constexpr Gate attribute_gate = always.in_sksl(SkslLevel::Never);

}  // namespace

Attributes Parser::parse_attributes() {
    ArenaVector<Attribute> attributes;
    const Span first = cursor_.span();
    cursor_.advance();
    cursor_.expect(TokenKind::LeftBracket, "a second '['");
    do {
        if (!cursor_.at(TokenKind::Identifier)) {
            cursor_.fail("an attribute");
            break;
        }
        Attribute attribute = {.name = cursor_.identifier()};
        cursor_.advance();
        if (cursor_.accept(TokenKind::LeftParenthesis)) {
            attribute.argument = parse_assignment();
            cursor_.expect(TokenKind::RightParenthesis, "')'");
        }
        attributes.push_back(context_.arena, attribute);
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightBracket, "',' or ']]'");
    cursor_.expect(TokenKind::RightBracket, "a second ']'");
    if (cursor_.is_halted() || !context_.require(attribute_gate, cursor_.span_from(first), "an attribute")) {
        return {};
    }
    return attributes.span();
}

void Parser::parse_attributed_statement() {
    const Attributes attributes = parse_attributes();
    const Keyword keyword = cursor_.keyword();
    if (keyword == Keyword::For || keyword == Keyword::While || keyword == Keyword::Do) {
        LoopAttributes* numbers = context_.arena.make(LoopAttributes());
        const ControlHint hint = check_loop_attributes(context_, attributes, *numbers);
        parse_loop(hint, numbers);
    } else if (keyword == Keyword::If) {
        parse_if(check_selection_attributes(context_, attributes));
    } else if (keyword == Keyword::Switch) {
        parse_switch(check_selection_attributes(context_, attributes));
    } else {
        cursor_.fail("'if', 'switch' or a loop after the attributes");
    }
}

void Parser::parse_function_attributes() {
    while (cursor_.at(TokenKind::LeftBracket) && cursor_.peek().kind == TokenKind::LeftBracket) {
        check_function_attributes(context_, parse_attributes());
    }
}

void Parser::parse_attributed_function() {
    check_function_attributes(context_, parse_attributes());
    parse_function_attributes();
    const DeclaredQualifiers declared = parse_qualifiers();
    const TypeSpecifier specifier = parse_type();
    const Identifier name = cursor_.expect_name();
    if (cursor_.at(TokenKind::LeftParenthesis)) {
        parse_function({declared, name, specifier.type, specifier.span});
    } else {
        cursor_.fail("'(', since only a function can have attributes here");
    }
}

}  // namespace sheen::front

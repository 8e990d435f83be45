// The syntax of GL_EXT_spirv_intrinsics, and `debugPrintfEXT`, which is one more instruction of SPIR-V.

#include "front/check/call_arguments.h"
#include "front/check/nodes.h"
#include "front/check/spirv_calls.h"
#include "front/check/spirv_clauses.h"
#include "front/check/spirv_qualifiers.h"
#include "front/parse/parser.h"
#include "front/parse/strings.h"

namespace sheen::front {

std::optional<std::string_view> Parser::parse_string() {
    if (!cursor_.at(TokenKind::String)) {
        cursor_.fail("a string");
        return std::nullopt;
    }
    const std::optional<std::string_view> text = read_string(context_, cursor_.token());
    cursor_.advance();
    return text;
}

/// A string has no type, but like glslc we let one stand where its value is dropped. Takes the separator too.
bool Parser::accept_unused_string(TokenKind separator) {
    if (pending_operand_ != nullptr || cursor_.peek().kind != separator) {
        return false;
    }
    constexpr Gate string_gate = with(Extension::EXT_debug_printf).or_with(Extension::EXT_spirv_intrinsics);
    context_.require(string_gate, cursor_.span(), "a string");
    parse_string();
    cursor_.advance();
    return true;
}

const Expression* Parser::parse_debug_printf() {
    const Span first = cursor_.span();
    cursor_.require_word();
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    const std::optional<std::string_view> format = parse_string();
    const size_t start = arguments_.size();
    while (cursor_.accept(TokenKind::Comma)) {
        const Expression* argument = parse_assignment();
        arguments_.push_back(context_.arena, argument);
    }
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
    const Expressions arguments = take(arguments_, start);
    if (!format || cursor_.is_halted()) {
        abandon_arguments(arguments);
        return make_error(context_, first);
    }
    return check_debug_printf(context_, *format, arguments, cursor_.span_from(first));
}

void Parser::parse_spirv_qualifier(DeclaredQualifiers& declared) {
    const SpirvWord word = find_spirv_word(cursor_.token().text());
    const Span span = cursor_.span();
    if (word == SpirvWord::ByReference || word == SpirvWord::Literal) {
        cursor_.require_word();
        cursor_.advance();
        add_spirv_qualifier(context_, declared, word, nullptr, span);
    } else if (at_spirv_execution_mode()) {
        cursor_.fail("a type");
    } else {
        add_spirv_qualifier(context_, declared, word, parse_spirv_clause(word), span);
    }
}

bool Parser::at_spirv_execution_mode() const {
    return at_word(Keyword::SpirvQualifier) && cursor_.token().text().starts_with(spell(SpirvWord::ExecutionMode));
}

void Parser::parse_spirv_execution_mode() {
    const SpirvClause* clause = parse_spirv_clause(find_spirv_word(cursor_.token().text()));
    context_.unit.spirv_execution_modes.push_back(context_.arena, clause);
    cursor_.expect_semicolon();
}

const Type* Parser::parse_spirv_type() {
    const SpirvClause* clause = parse_spirv_clause(SpirvWord::Type);
    return clause->is_faulty ? error_type() : make_spirv_type(context_, *clause);
}

/// `spirv_decorate(...)(value)`
const Expression* Parser::parse_decorated_value() {
    const Span first = cursor_.span();
    DeclaredQualifiers declared;
    while (at_word(Keyword::SpirvQualifier)) {
        parse_spirv_qualifier(declared);
    }
    declared.span = cursor_.span_from(first);
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    const Expression* value = parse_assignment();
    cursor_.expect(TokenKind::RightParenthesis, "')'");
    if (cursor_.is_halted()) {
        return make_error(context_, first);
    }
    return check_decorated_value(context_, declared, value, cursor_.span_from(first));
}

const SpirvClause* Parser::parse_spirv_clause(SpirvWord word) {
    const Nesting nesting = nest_expression();
    const Span first = cursor_.span();
    ClauseBuilder& builder = *context_.arena.make(ClauseBuilder(context_, word));
    if (!cursor_.is_halted()) {
        cursor_.require_word();
    }
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    do {
        if (cursor_.at(TokenKind::Identifier) && cursor_.peek().kind == TokenKind::Equal) {
            parse_spirv_setting(builder);
        } else {
            parse_spirv_operand(builder);
        }
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
    if (cursor_.is_halted()) {
        builder.abandon();
    }
    return builder.finish(cursor_.span_from(first));
}

/// `name = value` or `name = [values]`
void Parser::parse_spirv_setting(ClauseBuilder& builder) {
    const SpirvSetting setting = builder.begin_setting(cursor_.identifier());
    cursor_.advance();
    cursor_.advance();
    const bool is_list = setting == SpirvSetting::Capabilities || setting == SpirvSetting::Extensions ||
                         (setting == SpirvSetting::None && cursor_.at(TokenKind::LeftBracket));
    if (is_list) {
        cursor_.expect(TokenKind::LeftBracket, "'['");
    }
    do {
        const Span span = cursor_.span();
        if (setting == SpirvSetting::Extensions || setting == SpirvSetting::Set ||
            (setting == SpirvSetting::None && cursor_.at(TokenKind::String))) {
            builder.set_text(setting, parse_string(), span);
        } else {
            builder.set_number(setting, parse_assignment());
        }
    } while (is_list && cursor_.accept(TokenKind::Comma));
    if (is_list) {
        cursor_.expect(TokenKind::RightBracket, "',' or ']'");
    }
}

void Parser::parse_spirv_operand(ClauseBuilder& builder) {
    const Span span = cursor_.span();
    if (cursor_.at(TokenKind::String)) {
        builder.add_text(parse_string(), span);
    } else if (builder.word() != SpirvWord::Type) {
        builder.add_value(parse_assignment());
    } else if (cursor_.at_name() && cursor_.token().text() == "spirv_id") {
        cursor_.advance();
        builder.add_id(parse_assignment());
    } else if (const std::optional<TypeSpecifier> specifier = parse_leading_type()) {
        builder.add_type(specifier->type, specifier->span);
    } else {
        builder.add_value(parse_assignment());
    }
}

}  // namespace sheen::front

#include <array>

#include "base/fixed_text.h"
#include "front/check/calls.h"
#include "front/check/cooperative_calls.h"
#include "front/check/descriptors.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/parse/parser.h"
#include "front/preprocess/number.h"
#include "front/sksl/constants.h"
#include "front/sksl/effects.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/wide_literals.h"

namespace sheen::front {
namespace {

constexpr diag::Error nested_too_deep{"nested-too-deep",
                                      "{} are nested more than {} deep here, which is the limit '{}'"};
constexpr diag::Error sksl_too_deep{"sksl-nested-too-deep", "this is past SkSL's limit of {} levels of nesting"};
constexpr diag::Error c_style_cast{"c-style-cast", "{} has no casts; write '{}(...)'"};
constexpr diag::Error struct_in_expression{"struct-in-expression", "a struct cannot be defined inside an expression"};

constexpr Gate initializer_list_gate = since(420, never).or_with(Extension::ARB_shading_language_420pack);

/// What a token means between two operands.
struct Infix {
    int8_t strength = 0;  ///< Higher binds tighter. Zero for a token that is not a binary operator.
    bool is_compound_assignment = false;
    BinaryOperator operation = BinaryOperator::Add;
};

/// GLSL 4.60, section 5.1.
constexpr auto infix_table = [] {
    std::array<Infix, static_cast<size_t>(TokenKind::Newline) + 1> table = {};
    const auto add = [&](int8_t strength, BinaryOperator operation, TokenKind sign, TokenKind assigning = {}) {
        table[static_cast<size_t>(sign)] = {strength, false, operation};
        if (assigning != TokenKind{}) {
            table[static_cast<size_t>(assigning)] = {0, true, operation};
        }
    };
    add(11, BinaryOperator::Multiply, TokenKind::Star, TokenKind::StarEqual);
    add(11, BinaryOperator::Divide, TokenKind::Slash, TokenKind::SlashEqual);
    add(11, BinaryOperator::Remainder, TokenKind::Percent, TokenKind::PercentEqual);
    add(10, BinaryOperator::Add, TokenKind::Plus, TokenKind::PlusEqual);
    add(10, BinaryOperator::Subtract, TokenKind::Minus, TokenKind::MinusEqual);
    add(9, BinaryOperator::ShiftLeft, TokenKind::ShiftLeft, TokenKind::ShiftLeftEqual);
    add(9, BinaryOperator::ShiftRight, TokenKind::ShiftRight, TokenKind::ShiftRightEqual);
    add(8, BinaryOperator::Less, TokenKind::Less);
    add(8, BinaryOperator::Greater, TokenKind::Greater);
    add(8, BinaryOperator::LessEqual, TokenKind::LessEqual);
    add(8, BinaryOperator::GreaterEqual, TokenKind::GreaterEqual);
    add(7, BinaryOperator::Equal, TokenKind::EqualEqual);
    add(7, BinaryOperator::NotEqual, TokenKind::BangEqual);
    add(6, BinaryOperator::BitwiseAnd, TokenKind::Ampersand, TokenKind::AmpersandEqual);
    add(5, BinaryOperator::BitwiseXor, TokenKind::Caret, TokenKind::CaretEqual);
    add(4, BinaryOperator::BitwiseOr, TokenKind::Bar, TokenKind::BarEqual);
    add(3, BinaryOperator::LogicalAnd, TokenKind::AmpersandAmpersand);
    add(2, BinaryOperator::LogicalXor, TokenKind::CaretCaret);
    add(1, BinaryOperator::LogicalOr, TokenKind::BarBar);
    return table;
}();

const Infix& infix(TokenKind kind) {
    return infix_table[static_cast<size_t>(kind)];
}

/// In SkSL, the `.0rg1` of `color.0rg1` is a swizzle, though it is lexed as a number.
bool is_suffix(const Token& token, const Language& language) {
    const TokenKind kind = token.kind;
    if (kind == TokenKind::Number) [[unlikely]] {
        return token.characters[0] == '.' && language.is_sksl();
    }
    return kind == TokenKind::Dot || kind == TokenKind::LeftBracket || kind == TokenKind::PlusPlus ||
           kind == TokenKind::MinusMinus;
}

std::optional<UnaryOperator> unary_operator(TokenKind kind) {
    switch (kind) {
        case TokenKind::Plus:
            return UnaryOperator::Plus;
        case TokenKind::Minus:
            return UnaryOperator::Negate;
        case TokenKind::Bang:
            return UnaryOperator::LogicalNot;
        case TokenKind::Tilde:
            return UnaryOperator::BitwiseNot;
        default:
            return std::nullopt;
    }
}

}  // namespace

void Parser::stop_at_depth(uint32_t limit, Nested what) {
    constexpr FixedText<16> subjects[] = {"expressions", "statements", "structs"};
    constexpr FixedText<16> limit_names[] = {"expression_depth", "statement_depth", "type_depth"};
    const auto place = static_cast<size_t>(what);
    context_.report(nested_too_deep, cursor_.span(), subjects[place].view(), limit, limit_names[place].view());
    context_.diagnostics.stop();
    cursor_.halt();
}

void Parser::report_sksl_levels() {
    if (context_.language.is_sksl()) {
        context_.report(sksl_too_deep, cursor_.span(), most_sksl_levels)
            .note({}, "each 'else if', and each operator of a chain such as 'a + b + c', counts as a level");
        context_.diagnostics.stop();
        cursor_.halt();
    }
}

Parser::Nesting Parser::nest_expression() {
    return {*this, expression_depth_, context_.safety_limits.expression_depth, Nested::InExpressions};
}

const Expression* Parser::parse_comma_operand() {
    while (cursor_.at(TokenKind::String) && accept_unused_string(TokenKind::Comma)) {
    }
    return parse_assignment();
}

const Expression* Parser::parse_expression() {
    const Expression* left = parse_comma_operand();
    SkslLevels levels(*this, 0);
    while (cursor_.accept(TokenKind::Comma)) {
        const Span sign = cursor_.last_span();
        levels.add();
        ++sequence_count_;
        left = check_binary(context_, BinaryOperator::Comma, left, parse_comma_operand(), sign);
    }
    return left;
}

const Expression* Parser::parse_assignment() {
    const Nesting nesting = nest_expression();
    const Expression* target = parse_conditional();
    const Span sign = cursor_.span();
    if (cursor_.accept(TokenKind::Equal)) {
        const SkslLevels level(*this);
        return check_assignment(context_, target, parse_assignment(), sign);
    }
    const Infix& meaning = infix(cursor_.kind());
    if (meaning.is_compound_assignment) {
        cursor_.advance();
        const SkslLevels level(*this);
        return check_compound_assignment(context_, meaning.operation, target, parse_assignment(), sign);
    }
    // An expression that a syntax error cut short must not be judged as if it were whole.
    return cursor_.is_halted() ? make_error(context_, target->span) : target;
}

const Expression* Parser::parse_conditional() {
    const Expression* condition = parse_unary();
    if (infix(cursor_.kind()).strength != 0) {
        condition = parse_binary(condition, 1);
    }
    const Span sign = cursor_.span();
    if (!cursor_.accept(TokenKind::Question)) {
        return condition;
    }
    const SkslLevels level(*this);
    const Expression* if_true = parse_expression();
    cursor_.expect(TokenKind::Colon, "':'");
    return check_conditional(context_, condition, if_true, parse_assignment(), sign);
}

const Expression* Parser::parse_binary(const Expression* left, int weakest) {
    SkslLevels chain(*this, 0);
    while (infix(cursor_.kind()).strength >= weakest) {
        const Infix& meaning = infix(cursor_.kind());
        chain.add();
        const Span sign = cursor_.span();
        cursor_.advance();
        const Expression* right = parse_unary();
        if (infix(cursor_.kind()).strength > meaning.strength) {
            const Nesting nesting = nest_expression();
            right = parse_binary(right, meaning.strength + 1);
        }
        left = check_binary(context_, meaning.operation, left, right, sign);
        if (infix(cursor_.kind()).strength != meaning.strength) {
            chain.reset();
        }
    }
    return left;
}

/// An expression that a '>' ends.
const Expression* Parser::parse_shift() {
    return parse_binary(parse_unary(), infix(TokenKind::ShiftLeft).strength);
}

const Expression* Parser::parse_unary() {
    if (pending_operand_ != nullptr) {
        const Expression* operand = pending_operand_;
        pending_operand_ = nullptr;
        return parse_postfix(operand);
    }
    const TokenKind kind = cursor_.kind();
    const std::optional<UnaryOperator> operation = unary_operator(kind);
    if (!operation && kind != TokenKind::PlusPlus && kind != TokenKind::MinusMinus) {
        return parse_postfix(parse_primary());
    }
    const Span sign = cursor_.span();
    const Nesting nesting = nest_expression();
    const SkslLevels level(*this);
    cursor_.advance();
    const Expression* operand = parse_unary();
    if (operation) {
        return check_unary(context_, *operation, operand, cursor_.span_from(sign));
    }
    return check_increment(context_, operand, kind == TokenKind::MinusMinus, false, cursor_.span_from(sign));
}

const Expression* Parser::parse_postfix(const Expression* operand) {
    if (!is_suffix(cursor_.token(), context_.language)) {
        return operand;
    }
    SkslLevels chain(*this);
    while (is_suffix(cursor_.token(), context_.language)) {
        const TokenKind kind = cursor_.kind();
        chain.add();
        if (kind == TokenKind::Dot) {
            operand = parse_selection(operand);
        } else if (kind == TokenKind::Number) {
            operand = parse_numeric_swizzle(operand);
        } else if (kind == TokenKind::LeftBracket) {
            cursor_.advance();
            const Expression* index = parse_expression();
            cursor_.expect(TokenKind::RightBracket, "']'");
            operand = check_index(context_, operand, index, cursor_.span_from(operand->span));
        } else {
            cursor_.advance();
            const Span span = cursor_.span_from(operand->span);
            operand = check_increment(context_, operand, kind == TokenKind::MinusMinus, true, span);
        }
    }
    return operand;
}

const Expression* Parser::parse_selection(const Expression* base) {
    cursor_.advance();
    if (!cursor_.at(TokenKind::Identifier)) {
        cursor_.fail("a member's name or a swizzle");
        return make_error(context_, base->span);
    }
    const Identifier name = cursor_.identifier();
    cursor_.advance();
    if (base->type->is_child() || (base->is_error() && context_.language.is_runtime_effect())) {
        return parse_child_method(base, name);
    }
    if (!cursor_.accept(TokenKind::LeftParenthesis)) {
        return check_selection(context_, base, name);
    }
    const Expression* result = check_method(context_, base, name, join(base->span, cursor_.span()));
    if (result->is_error() && !cursor_.at(TokenKind::RightParenthesis)) {
        cursor_.halt();
    }
    cursor_.expect(TokenKind::RightParenthesis, "')'");
    return result;
}

const Expression* Parser::parse_child_method(const Expression* child, const Identifier& name) {
    // The selection and the call share one of their two levels.
    const SkslLevels scope(*this, 0);
    --sksl_levels_;
    if (!cursor_.at(TokenKind::LeftParenthesis)) {
        return sksl::check_child_member(context_, child, name);
    }
    const Expressions arguments = parse_arguments();
    if (cursor_.is_halted()) {
        return make_error(context_, name.span);
    }
    return sksl::check_child_method(context_, child, name, arguments, cursor_.span_from(child->span));
}

const Expression* Parser::parse_primary() {
    switch (cursor_.kind()) {
        case TokenKind::Identifier:
            return parse_word();
        case TokenKind::Number:
            return parse_number();
        case TokenKind::LeftParenthesis:
            return parse_parenthesized();
        default:
            cursor_.fail("an expression");
            return make_error(context_, cursor_.last_span());
    }
}

const Expression* Parser::parse_number() {
    const Span span = cursor_.span();
    const Number number = read_number(cursor_.token(), context_.language, context_.diagnostics);
    const std::string_view text = cursor_.token().text();
    cursor_.advance();
    if (!number.is_valid) {
        return make_error(context_, span);
    }
    if (sksl::is_pipeline(context_.language) && is_float(number.kind)) {
        return sksl::make_wide_literal(context_, text, false, span);
    }
    if (context_.language.is_sksl()) {
        return sksl::make_literal(context_, number.kind, number.value, span);
    }
    return make_scalar_constant(context_, number.kind, number.value, span);
}

void Parser::reject_cast(Span span, std::string_view type) {
    context_.report(c_style_cast, span, context_.language.is_sksl() ? "SkSL" : "GLSL", type);
    cursor_.halt();
}

const Expression* Parser::parse_parenthesized() {
    const Span open = cursor_.span();
    cursor_.advance();
    const SkslLevels level(*this);
    if (context_.language.is_sksl() && at_word_in_parentheses()) {
        return parse_word_in_parentheses(open);
    }
    if (cursor_.keyword() == Keyword::Type && cursor_.peek().kind == TokenKind::RightParenthesis) {
        reject_cast(join(open, cursor_.peek().span()), cursor_.token().text());
    }
    const Expression* inner = parse_expression();
    cursor_.expect(TokenKind::RightParenthesis, "')'");
    // The node is new and nothing else refers to it yet. Its span takes in the parentheses, so that what is built on
    // it is underlined whole.
    const_cast<Expression*>(inner)->span = cursor_.span_from(open);
    return inner;
}

const Expression* Parser::parse_word() {
    const Keyword keyword = cursor_.keyword();
    const Span span = cursor_.span();
    if (keyword == Keyword::True || keyword == Keyword::False) {
        cursor_.advance();
        return make_scalar_constant(context_, ScalarKind::Bool, Scalar::from_bool(keyword == Keyword::True), span);
    }
    if (keyword == Keyword::Struct) {
        context_.report(struct_in_expression, span);
        cursor_.halt();
    } else if (keyword != Keyword::None && reject_glsl_call()) {
        return make_error(context_, span);
    } else if (at_word(Keyword::DebugPrintf)) {
        return parse_debug_printf();
    } else if (at_word(Keyword::SpirvQualifier)) {
        return parse_decorated_value();
    } else if (at_type()) {
        return parse_constructor(parse_type());
    } else if (at_non_uniform()) {
        return parse_non_uniform();
    } else if (keyword == Keyword::None) {
        return parse_named();
    }
    cursor_.fail("an expression");
    return make_error(context_, span);
}

/// `nonuniformEXT(`, also where the extension is missing and the name means nothing else.
bool Parser::at_non_uniform() {
    const KeywordRow* row = cursor_.row();
    return row != nullptr && row->modifier == Modifier::NonUniform &&
           cursor_.peek().kind == TokenKind::LeftParenthesis &&
           (!cursor_.at_name() || context_.scopes.find(cursor_.token().name) == nullptr);
}

const Expression* Parser::parse_non_uniform() {
    const Span word = cursor_.span();
    cursor_.require_word();
    cursor_.advance();
    const Expressions arguments = parse_arguments();
    if (cursor_.is_halted()) {
        return make_error(context_, word);
    }
    return check_non_uniform(context_, arguments, cursor_.span_from(word));
}

const Expression* Parser::parse_named() {
    const Identifier name = cursor_.identifier();
    // A statement's word, such as `demote`, is a plain name without its extension. Undeclared, it is meant as itself.
    const KeywordRow* row = cursor_.row();
    if (row != nullptr && row->keyword >= Keyword::Break && context_.scopes.find(name.id) == nullptr) {
        context_.require(row->gate, name.span, diag::format_text(context_.arena, "'{}'", name.text));
        cursor_.advance();
        cursor_.halt();
        return make_error(context_, name.span);
    }
    cursor_.advance();
    if (context_.subroutines != nullptr) {
        const Symbol* symbol = context_.scopes.find(name.id);
        if (symbol != nullptr && symbol->kind == SymbolKind::SubroutineUniform) {
            return parse_subroutine_use(*symbol, name.span);
        }
    }
    if (context_.language.is_sksl() && sksl::names_host_constants(context_, name)) {
        return sksl::check_host_constant(context_, name,
                                         cursor_.accept(TokenKind::Dot) ? cursor_.expect_name() : Identifier());
    }
    if (!cursor_.at(TokenKind::LeftParenthesis)) {
        return check_name(context_, name);
    }
    return parse_call(name);
}

const Expression* Parser::parse_call(const Identifier& name) {
    const Expressions arguments = parse_arguments(may_take_function(name));
    if (cursor_.is_halted()) {
        return make_error(context_, name.span);
    }
    return check_call(context_, name, arguments, cursor_.span_from(name.span));
}

const Expression* Parser::parse_constructor(const TypeSpecifier& specifier) {
    const Expressions arguments = parse_arguments();
    if (cursor_.is_halted()) {
        return make_error(context_, specifier.span);
    }
    return check_constructor(context_, specifier.type, arguments, cursor_.span_from(specifier.span));
}

Expressions Parser::parse_arguments(bool takes_function) {
    const SkslLevels levels(*this, 2);
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    const bool at_void = cursor_.keyword() == Keyword::Type && cursor_.row()->type.kind == TypeKind::Void;
    if (at_void && !context_.language.is_sksl() && cursor_.peek().kind == TokenKind::RightParenthesis) {
        cursor_.advance();
    }
    if (cursor_.accept(TokenKind::RightParenthesis)) {
        return {};
    }
    const size_t start = arguments_.size();
    do {
        const Expression* argument = takes_function ? parse_function_argument() : parse_assignment();
        arguments_.push_back(context_.arena, argument);
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
    return take(arguments_, start);
}

Initializer Parser::parse_initializer() {
    if (!cursor_.at(TokenKind::LeftBrace)) {
        const Expression* value = parse_assignment();
        return {.expression = value, .span = value->span};
    }
    const Span open = cursor_.span();
    if (context_.language.is_sksl()) {
        context_.require(initializer_list_gate, open, "an initializer list");
        cursor_.advance();
        cursor_.halt();
        cursor_.recover_in_list();
        return {.expression = make_error(context_, open), .span = open};
    }
    if (cursor_.peek().kind == TokenKind::RightBrace) {
        cursor_.advance();
        cursor_.advance();
        return {.span = cursor_.span_from(open)};
    }
    if (open_lists_ == 0) {
        context_.require(initializer_list_gate, open, "an initializer list");
    }
    const Nesting nesting = nest_expression();
    cursor_.advance();
    ++open_lists_;
    const size_t start = initializers_.size();
    do {
        const Initializer item = parse_initializer();
        initializers_.push_back(context_.arena, item);
    } while (cursor_.accept(TokenKind::Comma) && !cursor_.at(TokenKind::RightBrace));
    cursor_.expect(TokenKind::RightBrace, "',' or '}'");
    --open_lists_;
    const std::span<const Initializer> items = take(initializers_, start);
    if (cursor_.is_halted()) {
        cursor_.recover_in_list();
        return {.expression = make_error(context_, open), .span = open};
    }
    return {.items = items.data(), .item_count = static_cast<uint32_t>(items.size()), .span = cursor_.span_from(open)};
}

}  // namespace sheen::front

#include "front/check/statements.h"

#include "front/check/expressions.h"
#include "front/check/lints.h"
#include "front/check/nodes.h"
#include "front/parse/parser.h"
#include "front/sksl/statements.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error misplaced_label{"misplaced-label", "a '{}' label must stand directly inside a 'switch'"};
constexpr diag::Error pragma_in_function{"pragma-in-function", "this pragma can only stand outside functions"};
constexpr diag::Error condition_without_initializer{"condition-without-initializer",
                                                    "a variable that is declared as a condition needs an initializer"};
constexpr diag::Error declaration_as_condition{"sksl-declaration-as-condition",
                                               "SkSL has no declarations in conditions; declare '{}' before the loop"};

bool is_label(Keyword keyword) {
    return keyword == Keyword::Case || keyword == Keyword::Default;
}

void enter_loop_body(Context& context, LoopStatement& loop) {
    if (context.language.is_sksl()) {
        sksl::enter_loop(context, loop);
    } else if (is_held_to_appendix_a(context.language)) {
        enter_restricted_loop(context, loop);
    }
}

}  // namespace

void Parser::push(const Statement* statement) {
    const Statement* kept = context_.language.is_sksl() ? sksl::simplify(context_, statement) : statement;
    if (kept != nullptr) {
        statements_.push_back(context_.arena, kept);
    }
}

void Parser::parse_statement() {
    const Nesting nesting(*this, statement_depth_, context_.safety_limits.statement_depth, Nested::InStatements);
    const SkslLevels level(*this);
    switch (cursor_.keyword()) {
        case Keyword::If:
            return parse_if();
        case Keyword::For:
        case Keyword::While:
        case Keyword::Do:
            return parse_loop();
        case Keyword::Switch:
            return parse_switch();
        case Keyword::Break:
            return parse_jump(StatementKind::Break);
        case Keyword::Demote:
            return parse_jump(StatementKind::Demote);
        case Keyword::TerminateInvocation:
            return parse_jump(StatementKind::TerminateInvocation);
        case Keyword::Continue:
            return parse_jump(StatementKind::Continue);
        case Keyword::Discard:
            return parse_jump(StatementKind::Discard);
        case Keyword::IgnoreIntersection:
            return parse_jump(StatementKind::IgnoreIntersection);
        case Keyword::TerminateRay:
            return parse_jump(StatementKind::TerminateRay);
        case Keyword::Return:
            return parse_return();
        case Keyword::Case:
        case Keyword::Default:
            return parse_misplaced_label();
        default:
            if (cursor_.at(TokenKind::LeftBracket)) {
                return parse_attributed_statement();
            }
            return cursor_.at(TokenKind::LeftBrace) ? parse_block_statement() : parse_simple_statement();
    }
}

void Parser::parse_block_statement() {
    context_.scopes.enter();
    push(parse_braces());
    leave_scope(context_);
}

/// A declaration, an expression or nothing, with its ';'.
void Parser::parse_simple_statement() {
    if (cursor_.accept(TokenKind::Semicolon) ||
        (cursor_.at(TokenKind::String) && accept_unused_string(TokenKind::Semicolon))) {
        return;
    }
    if ((at_qualifier() && !at_non_uniform()) || cursor_.keyword() == Keyword::DefaultPrecision ||
        at_unavailable_qualifier()) {
        parse_declaration();
        return;
    }
    if (const std::optional<TypeSpecifier> specifier = parse_leading_type()) {
        parse_typed_declaration({}, *specifier);
        return;
    }
    push(check_expression_statement(context_, parse_expression()));
    cursor_.expect_semicolon();
}

/// The type that starts a declaration here, if one does. A type that starts a constructor becomes the pending operand.
std::optional<Parser::TypeSpecifier> Parser::parse_leading_type() {
    if (!at_type() && !at_unknown_type()) {
        return std::nullopt;
    }
    const TypeSpecifier specifier = parse_type();
    if (!cursor_.at(TokenKind::LeftParenthesis) || specifier.defines_struct) {
        return specifier;
    }
    pending_operand_ = parse_constructor(specifier);
    return std::nullopt;
}

/// Statements up to a '}' or, in a `switch`, a label.
Statements Parser::parse_statement_list(bool stops_at_label) {
    const size_t start = statements_.size();
    while (!cursor_.at(TokenKind::RightBrace) && !cursor_.at(TokenKind::End) &&
           !(stops_at_label && is_label(cursor_.keyword()))) {
        parse_statement();
        if (cursor_.is_halted()) {
            // What is skipped may hold the function's only `return`.
            context_.has_seen_return = true;
            cursor_.recover(true);
        }
    }
    return take(statements_, start);
}

/// Statements in braces, in the current scope.
const BlockStatement* Parser::parse_braces() {
    auto* block = make_statement<BlockStatement>(context_, cursor_.span());
    const SkslLevels level(*this);
    const bool is_function_body = statement_depth_ == 0;
    if (is_function_body) {
        cursor_.take_hint_pragma();
    }
    cursor_.advance();
    block->statements = parse_statement_list(false);
    if (const Span pragma = is_function_body ? cursor_.take_hint_pragma() : Span()) {
        context_.report(pragma_in_function, pragma);
    }
    cursor_.expect(TokenKind::RightBrace, "'}'");
    block->span = cursor_.span_from(block->span);
    return block;
}

/// One statement, or the statements of one block, in the current scope.
Statements Parser::parse_body() {
    if (cursor_.at(TokenKind::LeftBrace)) {
        const SkslLevels level(*this);
        return parse_braces()->statements;
    }
    const size_t start = statements_.size();
    const size_t earlier_symbols = context_.scopes.symbols().size();
    parse_statement();
    if (context_.language.is_sksl() && context_.scopes.symbols().size() > earlier_symbols) {
        sksl::report_unscoped_variable(context_, context_.scopes.symbols()[earlier_symbols]->name);
    }
    return take(statements_, start);
}

Statements Parser::parse_scoped_body() {
    context_.scopes.enter();
    const Statements body = parse_body();
    leave_scope(context_);
    return body;
}

/// Takes the ')' before a statement's body. After a mistake in the parentheses, the body is still checked.
void Parser::close_header() {
    cursor_.expect(TokenKind::RightParenthesis, "')'");
    if (cursor_.is_halted()) {
        cursor_.recover_in_parentheses();
    }
}

void Parser::parse_if(ControlHint hint) {
    auto* statement = make_statement<IfStatement>(context_, cursor_.span());
    statement->hint = hint;
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    statement->condition = check_condition(context_, parse_expression(), "'if'");
    close_header();
    ++context_.control_flow_depth;
    statement->if_true = parse_scoped_body();
    if (cursor_.keyword() == Keyword::Else) {
        cursor_.advance();
        statement->if_false = parse_scoped_body();
    }
    --context_.control_flow_depth;
    push(statement);
}

void Parser::parse_loop(ControlHint hint, const LoopAttributes* attributes) {
    auto* loop = make_statement<LoopStatement>(context_, cursor_.span());
    loop->hint = hint;
    loop->attributes = attributes;
    const Keyword keyword = cursor_.keyword();
    cursor_.advance();
    const LoopStart start = mark_loop_start(context_);
    context_.scopes.enter();
    ++context_.control_flow_depth;
    ++context_.loop_depth;
    if (keyword == Keyword::For) {
        parse_for(*loop);
    } else if (keyword == Keyword::While) {
        parse_while(*loop);
    } else {
        parse_do(*loop);
    }
    if (is_held_to_appendix_a(context_.language)) {
        leave_restricted_loop(context_);
    }
    --context_.loop_depth;
    --context_.control_flow_depth;
    leave_scope(context_);
    excuse_reads_in_loop(context_, start);
    push(loop);
}

// The body of a `for` or a `while` shares the scope of the header (GLSL 4.60, section 4.2).

void Parser::parse_for(LoopStatement& loop) {
    loop.form = LoopForm::For;
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    const size_t start = statements_.size();
    parse_simple_statement();
    loop.initializer = take(statements_, start);
    if (!cursor_.at(TokenKind::Semicolon)) {
        parse_loop_condition(loop, "'for'");
    }
    cursor_.expect(TokenKind::Semicolon, "';'");
    if (!cursor_.at(TokenKind::RightParenthesis)) {
        loop.step = parse_expression();
    }
    close_header();
    enter_loop_body(context_, loop);
    loop.body = parse_body();
}

void Parser::parse_while(LoopStatement& loop) {
    loop.form = LoopForm::While;
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    parse_loop_condition(loop, "'while'");
    close_header();
    enter_loop_body(context_, loop);
    loop.body = parse_body();
}

void Parser::parse_do(LoopStatement& loop) {
    loop.form = LoopForm::DoWhile;
    enter_loop_body(context_, loop);
    loop.body = parse_scoped_body();
    if (cursor_.keyword() != Keyword::While) {
        cursor_.fail("'while'");
    }
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    loop.condition = check_condition(context_, parse_expression(), "'while'");
    cursor_.expect(TokenKind::RightParenthesis, "')'");
    cursor_.expect_semicolon();
}

void Parser::parse_loop_condition(LoopStatement& loop, std::string_view subject) {
    const DeclaredQualifiers declared = parse_qualifiers();
    const std::optional<TypeSpecifier> specifier = declared.span ? parse_type() : parse_leading_type();
    if (!specifier) {
        loop.condition = check_condition(context_, parse_expression(), subject);
        return;
    }
    const Identifier name = cursor_.expect_name();
    if (!name.id) {
        return;
    }
    if (context_.language.is_sksl()) {
        context_.report(declaration_as_condition, name.span, name.text);
    } else if (!cursor_.at(TokenKind::Equal)) {
        context_.report(condition_without_initializer, name.span);
    }
    const Variable* variable = parse_variable(declared, *specifier, name);
    if (variable != nullptr && variable->constness == Constness::Runtime) {
        loop.condition_variable = variable;
    }
    loop.condition = check_condition(context_, check_name(context_, name), subject);
}

void Parser::parse_switch(ControlHint hint) {
    const Span keyword = cursor_.span();
    cursor_.require_word();
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    SwitchBuilder builder(context_, parse_expression());
    close_header();
    cursor_.expect(TokenKind::LeftBrace, "'{'");
    context_.scopes.enter();
    ++context_.control_flow_depth;
    ++context_.switch_depth;
    while (!cursor_.at(TokenKind::RightBrace) && !cursor_.at(TokenKind::End)) {
        const Span first = cursor_.span();
        if (is_label(cursor_.keyword())) {
            const Expression* value = parse_label();
            builder.add_label(value, first);
        } else {
            builder.add_body(parse_statement_list(true), first);
        }
    }
    --context_.switch_depth;
    --context_.control_flow_depth;
    leave_scope(context_);
    cursor_.expect(TokenKind::RightBrace, "'}'");
    Statement* statement = builder.finish(keyword);
    statement->hint = hint;
    push(statement);
}

/// Returns the value of a `case`, or null for a `default`.
const Expression* Parser::parse_label() {
    const bool is_default = cursor_.keyword() == Keyword::Default;
    cursor_.advance();
    const Expression* value = is_default ? nullptr : parse_expression();
    cursor_.expect(TokenKind::Colon, "':'");
    if (cursor_.is_halted()) {
        cursor_.recover(true);
    }
    return value;
}

void Parser::parse_misplaced_label() {
    context_.report(misplaced_label, cursor_.span(), cursor_.token().text());
    parse_label();
}

void Parser::parse_jump(StatementKind kind) {
    push(check_jump(context_, kind, cursor_.span()));
    cursor_.advance();
    cursor_.expect_semicolon();
}

void Parser::parse_return() {
    const Span keyword = cursor_.span();
    cursor_.advance();
    const Expression* value = cursor_.at(TokenKind::Semicolon) ? nullptr : parse_expression();
    push(check_return(context_, value, keyword));
    cursor_.expect_semicolon();
}

}  // namespace sheen::front

// Declarations of variables, blocks and functions, in a function or outside one.

#include "front/check/declarations.h"

#include "front/check/functions.h"
#include "front/check/spirv_qualifiers.h"
#include "front/check/statements.h"
#include "front/check/variables.h"
#include "front/interface/interface.h"
#include "front/interface/reference_blocks.h"
#include "front/parse/parser.h"
#include "front/sksl/declarations.h"

namespace sheen::front {
namespace {

constexpr diag::Error only_global{"only-global", "{} cannot stand inside a function"};
constexpr diag::Error nested_function{"nested-function", "'{}' cannot be defined inside '{}'"};
constexpr diag::Error struct_in_parameter{"struct-in-parameter", "a struct cannot be defined in a parameter list"};
constexpr diag::Error default_argument{"default-argument", "a parameter cannot have a default value"};
constexpr diag::Lint declares_nothing{"declares-nothing", "this declaration has no name, so it declares nothing"};

constexpr Gate extra_semicolon_gate = since(460, 100).in_sksl(SkslLevel::Never);

bool is_void_list(std::span<const Declarator> parameters) {
    return parameters.size() == 1 && parameters[0].type->is_void() && !parameters[0].name.id;
}

bool check_is_global(Context& context, Span span, std::string_view subject) {
    if (!context.scopes.is_global()) {
        context.report(only_global, span, subject);
    }
    return context.scopes.is_global();
}

}  // namespace

void Parser::parse_unit() {
    while (!cursor_.at(TokenKind::End)) {
        if (cursor_.accept(TokenKind::Semicolon)) {
            // Drivers take it in every version.
            if (!gl_rules.has(context_.language.rules)) {
                context_.require(extra_semicolon_gate, cursor_.last_span(), "an extra ';' between declarations");
            }
        } else if (cursor_.at(TokenKind::Identifier)) {
            parse_declaration();
        } else if (cursor_.at(TokenKind::LeftBracket)) {
            parse_attributed_function();
        } else {
            cursor_.fail("a declaration");
        }
        if (cursor_.is_halted()) {
            cursor_.recover(false);
        }
    }
}

void Parser::parse_declaration() {
    if (cursor_.keyword() == Keyword::DefaultPrecision) {
        parse_default_precision();
        return;
    }
    if (at_spirv_execution_mode()) {
        check_is_global(context_, cursor_.span(), "an execution mode");
        parse_spirv_execution_mode();
        return;
    }
    const DeclaredQualifiers declared = parse_qualifiers(context_.scopes.is_global());
    if (declared.subroutine != nullptr) {
        parse_subroutine_declaration(declared);
    } else if (context_.language.is_sksl() && cursor_.at_name() && cursor_.peek().kind == TokenKind::LeftBrace) {
        // SkSL's blocks need no qualifier.
        parse_block(declared);
    } else if (!declared.span || !parse_typeless_declaration(declared)) {
        parse_typed_declaration(declared, parse_qualified_type(declared));
    }
}

/// Qualifiers that are followed by a ';', by a block, or by the names of existing variables.
bool Parser::parse_typeless_declaration(const DeclaredQualifiers& declared) {
    if (cursor_.at(TokenKind::Semicolon)) {
        if (declared.spirv != nullptr) {
            restrict_spirv_qualifiers(context_, declared, {}, "a declaration that has no name");
        } else if (check_is_global(context_, declared.span, "a declaration of default qualifiers")) {
            declare_defaults(context_, declared);
        }
        cursor_.advance();
        return true;
    }
    if (!cursor_.at_name()) {
        return false;
    }
    const TokenKind next = cursor_.peek().kind;
    if (next == TokenKind::LeftBrace) {
        parse_block(declared);
        return true;
    }
    if (context_.language.is_sksl()) {
        return false;
    }
    if (next == TokenKind::Semicolon && declared.storage == Storage::Buffer && !declared.layout.empty()) {
        const Identifier name = cursor_.expect_name();
        if (check_is_global(context_, name.span, "a block")) {
            declare_reference_ahead(context_, declared, name);
        }
        cursor_.expect_semicolon();
        return true;
    }
    if (at_type() || (next != TokenKind::Semicolon && next != TokenKind::Comma)) {
        return false;
    }
    restrict_spirv_qualifiers(context_, declared, {}, "a variable that is declared already");
    do {
        const Identifier name = cursor_.expect_name();
        if (name.id) {
            requalify(context_, declared, name);
        }
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect_semicolon();
    return true;
}

/// After a '}'. A word that starts another declaration shows that a ';' was forgotten.
bool Parser::at_instance_name() {
    if (!cursor_.at(TokenKind::Identifier) || cursor_.keyword() == Keyword::Layout) {
        return false;
    }
    return cursor_.peek().kind != TokenKind::Identifier || !cursor_.word_follows_on_line();
}

/// The grammar lets the first name be left out: `float, a;`.
bool Parser::at_skipped_name() const {
    return cursor_.at(TokenKind::Comma) && gl_rules.has(context_.language.rules);
}

void Parser::parse_typed_declaration(const DeclaredQualifiers& declared, const TypeSpecifier& specifier) {
    if (cursor_.at(TokenKind::Semicolon) || (specifier.defines_struct && !at_instance_name() && !at_skipped_name())) {
        finish_nameless_declaration(declared, specifier);
        return;
    }
    const bool skips_name = at_skipped_name() && cursor_.accept(TokenKind::Comma);
    Identifier name = cursor_.expect_name();
    if (!skips_name && cursor_.at(TokenKind::LeftParenthesis)) {
        if (specifier.defines_struct && context_.language.is_sksl()) {
            sksl::report_misplaced_struct(context_, specifier.span, "as a function's result");
        }
        parse_function({declared, name, specifier.type, specifier.span});
        return;
    }
    while (name.id) {
        Variable* variable = parse_variable(declared, specifier, name);
        if (variable != nullptr && context_.function != nullptr && variable->constness != Constness::Constant) {
            auto* statement = make_statement<DeclarationStatement>(context_, cursor_.span_from(name.span));
            statement->variable = variable;
            push(statement);
        }
        name = cursor_.accept(TokenKind::Comma) ? cursor_.expect_name() : Identifier();
    }
    cursor_.expect_semicolon();
}

void Parser::finish_nameless_declaration(const DeclaredQualifiers& declared, const TypeSpecifier& specifier) {
    if (context_.language.is_sksl()) {
        return specifier.defines_struct ? cursor_.expect_semicolon() : cursor_.fail("a name");
    }
    restrict_spirv_qualifiers(context_, declared, {}, "a declaration that has no name");
    if (!context_.language.has_spirv_rules()) {
        check_nameless_declaration(context_, declared, specifier.type, specifier.span);
    }
    if (specifier.type->kind == TypeKind::AtomicCounter && context_.scopes.is_global()) {
        declare_counter_offset(context_, declared);
    } else if (!specifier.defines_struct && !specifier.type->is_error()) {
        context_.report(declares_nothing, specifier.span);
    }
    cursor_.expect_semicolon();
}

Variable* Parser::parse_variable(const DeclaredQualifiers& declared, const TypeSpecifier& specifier,
                                 const Identifier& name) {
    const Declarator declarator = finish_declarator(declared, specifier, name);
    if (!cursor_.accept(TokenKind::Equal)) {
        return declare_variable(context_, declarator, nullptr);
    }
    const Initializer initializer = parse_initializer();
    return declare_variable(context_, declarator, &initializer);
}

void Parser::parse_default_precision() {
    cursor_.advance();
    if (cursor_.keyword() != Keyword::Precision) {
        cursor_.fail("'lowp', 'mediump' or 'highp'");
        return;
    }
    const Precision precision = cursor_.row()->precision;
    cursor_.advance();
    const TypeSpecifier specifier = parse_type();
    declare_default_precision(context_, precision, specifier.type, specifier.span);
    cursor_.expect_semicolon();
}

void Parser::parse_block(const DeclaredQualifiers& declared) {
    DeclaredBlock block = {.qualifiers = declared, .name = cursor_.expect_name()};
    ++member_depth_;
    block.members = parse_members();
    --member_depth_;
    block.instance.span = block.name.span;
    if (at_instance_name()) {
        block.instance = cursor_.expect_name();
        block.instance_sizes = parse_dimensions();
    }
    for (const ArrayLength& size : block.instance_sizes) {
        block.instance_sizes = size.is_faulty ? std::span<const ArrayLength>() : block.instance_sizes;
    }
    if (!block.members.empty() && check_is_global(context_, block.name.span, "a block")) {
        declare_block(context_, block);
    }
    cursor_.expect_semicolon();
}

void Parser::parse_function(const Declarator& result) {
    const Prototype prototype = {result, parse_parameters()};
    parse_function_attributes();
    if (cursor_.is_halted()) {
        declare_faulty_function(context_, result.name);
        return;
    }
    if (!cursor_.at(TokenKind::LeftBrace)) {
        declare_function(context_, prototype);
        cursor_.expect_semicolon();
        return;
    }
    if (context_.function != nullptr) {
        // Most often a '}' is missing, and then every later function seems nested as well.
        if (!cursor_.assume_unclosed_brace()) {
            context_.report(nested_function, result.name.span, result.name.text, context_.function->name.text)
                .note(context_.function->name.span, "is a '}}' missing from this function?");
        }
        declare_faulty_function(context_, result.name);
        cursor_.halt();
        return;
    }
    begin_function(context_, prototype);
    end_function(context_, parse_braces());
}

std::span<const Declarator> Parser::parse_parameters() {
    cursor_.advance();
    if (cursor_.accept(TokenKind::RightParenthesis)) {
        return {};
    }
    const size_t start = declarators_.size();
    do {
        const Declarator parameter = parse_parameter();
        declarators_.push_back(context_.arena, parameter);
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
    const std::span<const Declarator> parameters = take(declarators_, start);
    return is_void_list(parameters) ? std::span<const Declarator>() : parameters;
}

Declarator Parser::parse_parameter() {
    const DeclaredQualifiers declared = parse_qualifiers();
    const TypeSpecifier specifier = parse_qualified_type(declared);
    if (specifier.defines_struct) {
        context_.report(struct_in_parameter, specifier.span);
    }
    if (!cursor_.at(TokenKind::Identifier)) {
        return {declared, {.span = specifier.span}, specifier.type, specifier.span};
    }
    const Declarator parameter = finish_declarator(declared, specifier, cursor_.expect_name());
    if (cursor_.at(TokenKind::Equal)) {
        context_.report(default_argument, cursor_.span());
        cursor_.halt();
    }
    return parameter;
}

}  // namespace sheen::front

// The declarations that start with `subroutine`, and the uses of subroutine uniforms.

#include "front/interface/subroutines.h"

#include "front/check/declarations.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/dialects/promoted.h"
#include "front/parse/parser.h"

namespace sheen::front {
namespace {

constexpr diag::Error misplaced_subroutine{
    "misplaced-subroutine", "'subroutine' can stand only once, before a global function, function type or uniform"};
constexpr diag::Error subroutine_needs_body{"subroutine-needs-body", "'{}' is a subroutine, so its body must follow"};
constexpr diag::Error subroutine_type_body{
    "subroutine-type-body",
    "the subroutine type '{}' cannot have a body; a function names its types in 'subroutine(...)'"};

/// Without `subroutine`, and without the layout if `keeps_layout` is false.
DeclaredQualifiers ordinary_part(DeclaredQualifiers declared, bool keeps_layout) {
    declared.subroutine = nullptr;
    if (!keeps_layout) {
        declared.layout = {};
    }
    return declared;
}

}  // namespace

void Parser::parse_subroutine_qualifier(DeclaredQualifiers& declared, bool is_allowed) {
    const Span word = cursor_.span();
    if (context_.language.has_spirv_rules() || context_.language.is_es()) {
        reject_reserved_word();
        return;
    }
    context_.require(promoted::subroutines, word, "'subroutine'");
    if (!is_allowed || declared.subroutine != nullptr) {
        context_.report(misplaced_subroutine, word);
        cursor_.halt();
        return;
    }
    cursor_.advance();
    SubroutineQualifier& qualifier = *context_.arena.make(SubroutineQualifier{.span = word});
    declared.subroutine = &qualifier;
    qualifier.has_list = cursor_.accept(TokenKind::LeftParenthesis);
    if (!qualifier.has_list) {
        return;
    }
    do {
        const Identifier name = cursor_.expect_name();
        if (const Symbol* type = name.id ? find_subroutine_type(context_, name) : nullptr) {
            qualifier.types.push_back(context_.arena, type);
        }
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
}

void Parser::parse_subroutine_declaration(const DeclaredQualifiers& declared) {
    const bool is_function = declared.subroutine->has_list;
    if (!is_function && declared.storage == Storage::Uniform) {
        parse_subroutine_uniforms(declared);
        return;
    }
    const TypeSpecifier specifier = parse_type();
    const Identifier name = cursor_.expect_name();
    if (!cursor_.is_halted() && !cursor_.at(TokenKind::LeftParenthesis)) {
        context_.report(misplaced_subroutine, declared.subroutine->span);
        cursor_.halt();
    }
    const Declarator result = {ordinary_part(declared, !is_function), name, specifier.type, specifier.span};
    const Prototype prototype = {result, cursor_.is_halted() ? std::span<const Declarator>() : parse_parameters()};
    if (!cursor_.is_halted() && cursor_.at(TokenKind::LeftBrace) != is_function) {
        context_.report(is_function ? subroutine_needs_body : subroutine_type_body, name.span, name.text);
        cursor_.halt();
    }
    if (cursor_.is_halted()) {
        if (name.id) {
            declare_faulty_function(context_, name);
        }
    } else if (is_function) {
        begin_function(context_, prototype);
        define_subroutine(context_, declared);
        end_function(context_, parse_braces());
    } else {
        declare_subroutine_type(context_, prototype);
        cursor_.expect_semicolon();
    }
}

void Parser::parse_subroutine_uniforms(const DeclaredQualifiers& declared) {
    DeclaredQualifiers rest = ordinary_part(declared, false);
    rest.storage = Storage::Local;
    restrict_qualifiers(context_, rest, {}, "a subroutine uniform");
    if (!cursor_.at_name()) {
        cursor_.fail("the name of a subroutine type");
        return;
    }
    const Identifier type_name = cursor_.expect_name();
    const Symbol* type = find_subroutine_type(context_, type_name);
    TypeSpecifier specifier = {numeric_type(ScalarKind::Uint32), type_name.span};
    if (cursor_.at(TokenKind::LeftBracket)) {
        const std::span<const ArrayLength> dimensions = parse_dimensions();
        specifier.type = apply_dimensions(context_, specifier.type, dimensions, cursor_.span_from(type_name.span));
    }
    do {
        const Identifier name = cursor_.expect_name();
        if (name.id) {
            declare_subroutine_uniform(context_, type, finish_declarator(declared, specifier, name));
        }
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect_semicolon();
}

/// After the uniform's name: any indices, and then the arguments or `.length()`.
const Expression* Parser::parse_subroutine_use(const Symbol& symbol, Span start) {
    const Expression* use = use_subroutine_uniform(context_, symbol, start);
    while ((use->type->is_array() || use->is_error()) && cursor_.accept(TokenKind::LeftBracket)) {
        const Expression* index = parse_expression();
        cursor_.expect(TokenKind::RightBracket, "']'");
        use = check_index(context_, use, index, cursor_.span_from(start));
    }
    if (use->type->is_array() && cursor_.at(TokenKind::Dot)) {
        return parse_selection(use);
    }
    if (!cursor_.at(TokenKind::LeftParenthesis)) {
        return refuse_subroutine_value(context_, symbol, use);
    }
    const Expressions arguments = parse_arguments();
    if (cursor_.is_halted()) {
        return make_error(context_, start);
    }
    return check_subroutine_call(context_, symbol, use, arguments, cursor_.span_from(start));
}

}  // namespace sheen::front

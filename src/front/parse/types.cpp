// Type specifiers, array dimensions and the members of structs and blocks.

#include "base/hash.h"
#include "base/spelling.h"
#include "front/check/access.h"
#include "front/check/declarations.h"
#include "front/check/nodes.h"
#include "front/check/version_rules.h"
#include "front/interface/builtin_state.h"
#include "front/parse/parser.h"
#include "front/sksl/declarations.h"
#include "front/sksl/habits.h"

namespace sheen::front {
namespace {

constexpr diag::Error unknown_type{"unknown-type", "'{}' is not a type"};
constexpr diag::Error nested_struct{"nested-struct", "a struct cannot be defined inside a struct or a block"};
constexpr diag::Error no_members{"no-members", "a struct or a block needs at least one member"};
constexpr diag::Error sequence_as_size{"sequence-as-size", "an array's size cannot use the ',' operator"};
constexpr diag::Error member_initializer{"member-initializer", "a member cannot have an initializer"};

constexpr Gate array_type_gate = since(120, 300).in_sksl(SkslLevel::Es2);
/// ESSL 1.00's drivers take `float[2] x`, and browsers do not.
constexpr Gate driver_array_type_gate = since(never, 100).under({Rules::OpenGl});

/// Other shading languages write `float3` and `float4x4`.
std::string_view translate_foreign_type(Arena& arena, std::string_view name) {
    const size_t digits = name.find_first_of("234");
    if (digits == std::string_view::npos) {
        return "";
    }
    const std::string_view scalar = name.substr(0, digits);
    const std::string_view size = name.substr(digits);
    if (scalar == "float" || scalar == "half") {
        return diag::format_text(arena, "{}{}", size.size() == 1 ? "vec" : "mat", size);
    }
    const bool has_prefix = scalar == "int" || scalar == "uint" || scalar == "bool";
    return has_prefix && size.size() == 1 ? diag::format_text(arena, "{}vec{}", scalar.substr(0, 1), size) : "";
}

std::string_view nearest_type(const Context& context, std::string_view misspelt) {
    const std::string_view translated = translate_foreign_type(context.arena, misspelt);
    if (!translated.empty() && !context.language.is_sksl()) {
        return translated;
    }
    SpellingSuggester suggester(misspelt);
    for (const Symbol* symbol : context.scopes.symbols()) {
        if (symbol->kind == SymbolKind::Struct) {
            suggester.consider(symbol->name.text);
        }
    }
    for (const KeywordRow& row : all_keywords(context.language)) {
        if (row.keyword > Keyword::Reserved && context.allows(row.gate)) {
            suggester.consider(row.name.view());
        }
    }
    // SkSL also has some of GLSL's spellings, and prefers its own.
    const std::string_view best = suggester.best();
    const KeywordRow* row = context.language.is_sksl() ? find_sksl_keyword(best, hash_text(best)) : nullptr;
    return row != nullptr && row->type.kind == TypeKind::Scalar ? spell_in_sksl(context.arena, row->type.type()) : best;
}

/// In an SkSL pipeline program, `vec2` is no keyword but a name that the program's own declarations hide.
bool bind_type_alias(Context& context, const Identifier& name) {
    const KeywordRow* row = find_sksl_keyword(name.text, context.names.hash(name.id));
    if (row == nullptr || !row->is_alias) {
        return false;
    }
    context.scopes.bind_builtin({.kind = SymbolKind::Struct, .name = name, .type = row->type.type()});
    return true;
}

}  // namespace

bool Parser::at_type() const {
    if (!cursor_.at_name()) {
        return cursor_.keyword() == Keyword::SpirvType || cursor_.keyword() == Keyword::Type ||
               cursor_.keyword() == Keyword::Struct;
    }
    const Symbol* symbol = context_.scopes.find(cursor_.token().name);
    if (symbol != nullptr) {
        return symbol->kind == SymbolKind::Struct;
    }
    if (cursor_.row() != nullptr) {
        return at_parameterized_type();
    }
    if (context_.language.is_sksl()) {
        return bind_type_alias(context_, cursor_.identifier());
    }
    return !context_.language.has_spirv_rules() && bind_builtin_struct(context_, cursor_.identifier());
}

/// Two names in a row can only be a declaration.
bool Parser::at_unknown_type() {
    return cursor_.at_name() && (at_word(Keyword::SpirvType) ||
                                 (cursor_.peek().kind == TokenKind::Identifier && cursor_.word_follows_on_line()));
}

void Parser::report_unknown_type() {
    const Identifier name = cursor_.identifier();
    const Symbol* symbol = context_.scopes.find(name.id);
    if (symbol != nullptr) {
        note_declaration(context_.report(unknown_type, name.span, name.text), symbol->name);
        return;
    }
    if (cursor_.row() != nullptr && cursor_.row()->keyword == Keyword::Type) {
        cursor_.require_word();
    } else if (!sksl::report_glsl_habit(context_, name, sksl::Use::Declaration)) {
        context_.report(unknown_type, name.span, name.text).suggest(nearest_type(context_, name.text));
    }
    // The name stays declared as poison, so that its later uses are silent.
    context_.scopes.bind_builtin({.kind = SymbolKind::Struct, .name = name, .type = error_type()});
}

const Type* Parser::parse_type_name() {
    if (at_word(Keyword::SpirvType)) {
        return parse_spirv_type();
    }
    if (at_parameterized_type()) {
        return parse_parameterized_type();
    }
    const Type* type = error_type();
    if (cursor_.keyword() == Keyword::Type) {
        // In SkSL, whatever is done with a type that the program lacks would be one more error.
        const bool is_known = cursor_.require_word() || !context_.language.is_sksl();
        type = is_known ? cursor_.row()->type.type() : type;
    } else if (cursor_.keyword() == Keyword::Reserved) {
        reject_reserved_word();
        return type;
    } else if (at_type()) {
        type = context_.scopes.find(cursor_.token().name)->type;
    } else if (cursor_.at_name()) {
        report_unknown_type();
        if (cursor_.peek().kind != TokenKind::LeftBracket && !cursor_.name_follows()) {
            cursor_.halt();
        }
    } else {
        cursor_.fail("a type");
    }
    cursor_.advance();
    return type;
}

Parser::TypeSpecifier Parser::parse_type() {
    const Span first = cursor_.span();
    const bool defines_struct = cursor_.keyword() == Keyword::Struct;
    const Type* type = defines_struct ? parse_struct() : parse_type_name();
    if (cursor_.at(TokenKind::LeftBracket)) {
        if (defines_struct && context_.language.is_sksl()) {
            sksl::report_misplaced_struct(context_, first, "as the element of an array type");
        }
        const std::span<const ArrayLength> dimensions = parse_dimensions();
        const Span span = cursor_.span_from(first);
        const bool exists =
            context_.allows(driver_array_type_gate) || context_.require(array_type_gate, span, "'[]' after a type");
        type = exists ? apply_dimensions(context_, type, dimensions, span) : error_type();
    }
    return {type, defines_struct ? first : cursor_.span_from(first), defines_struct};
}

/// In SkSL, a precision qualifier is a part of the type.
Parser::TypeSpecifier Parser::parse_qualified_type(const DeclaredQualifiers& declared) {
    TypeSpecifier specifier = parse_type();
    const bool declares_only_struct = specifier.defines_struct && cursor_.at(TokenKind::Semicolon);
    if (context_.language.is_sksl() && !declares_only_struct) {
        specifier.type = sksl::apply_precision(context_, declared.precision, specifier.type, declared.span);
    }
    return specifier;
}

const Type* Parser::parse_struct() {
    const Nesting nesting(*this, member_depth_, context_.safety_limits.type_depth, Nested::InStructs);
    const SkslLevels level(*this);
    if (member_depth_ > 1 && !struct_definitions_nest(context_.language)) {
        context_.report(nested_struct, cursor_.span());
    } else if (context_.language.is_sksl() && !context_.scopes.is_global()) {
        sksl::report_misplaced_struct(context_, cursor_.span(), "inside a function");
    }
    Identifier name = {.span = cursor_.span()};
    cursor_.advance();
    if (!cursor_.at(TokenKind::LeftBrace)) {
        name = cursor_.expect_name();
    } else if (context_.language.is_sksl()) {
        sksl::report_misplaced_struct(context_, name.span, "without a name");
    }
    const std::span<const Declarator> members = parse_members();
    return cursor_.is_halted() ? error_type() : declare_struct(context_, name, members);
}

ArrayLength Parser::parse_array_length() {
    const uint32_t earlier_sequences = sequence_count_;
    const Expression* size = parse_assignment();
    const Language& language = context_.language;
    if (sequence_count_ != earlier_sequences && size->constness == Constness::Constant &&
        sequences_are_constant(language) && !sequences_size_arrays(language)) {
        context_.report(sequence_as_size, size->span);
        size = make_error(context_, size->span);
    }
    return check_array_length(context_, size);
}

std::span<const ArrayLength> Parser::parse_dimensions() {
    const size_t start = dimensions_.size();
    while (cursor_.accept(TokenKind::LeftBracket)) {
        ArrayLength length;
        if (!cursor_.at(TokenKind::RightBracket)) {
            length = parse_array_length();
        }
        dimensions_.push_back(context_.arena, length);
        cursor_.expect(TokenKind::RightBracket, "']'");
    }
    return take(dimensions_, start);
}

Declarator Parser::finish_declarator(const DeclaredQualifiers& declared, const TypeSpecifier& specifier,
                                     const Identifier& name) {
    const Type* type = specifier.type;
    if (type->is_unsized_array()) {
        // In `float[] a, b;` each name gets a size of its own.
        type = array_type(context_.arena, type->element, *type->length);
    }
    if (cursor_.at(TokenKind::LeftBracket)) {
        const std::span<const ArrayLength> dimensions = parse_dimensions();
        type = apply_dimensions(context_, type, dimensions, cursor_.span_from(name.span));
    }
    return {declared, name, type, specifier.span};
}

std::span<const Declarator> Parser::parse_members() {
    const size_t start = declarators_.size();
    cursor_.expect(TokenKind::LeftBrace, "'{'");
    if (cursor_.at(TokenKind::RightBrace)) {
        context_.report(no_members, cursor_.span());
    }
    while (!cursor_.at(TokenKind::RightBrace) && !cursor_.at(TokenKind::End)) {
        parse_member_declaration();
        if (cursor_.is_halted()) {
            cursor_.recover(true);
        }
    }
    cursor_.expect(TokenKind::RightBrace, "'}'");
    return take(declarators_, start);
}

void Parser::parse_member_declaration() {
    const DeclaredQualifiers declared = parse_qualifiers();
    const TypeSpecifier specifier = parse_qualified_type(declared);
    do {
        const Identifier name = cursor_.expect_name();
        if (name.id) {
            const Declarator member = finish_declarator(declared, specifier, name);
            declarators_.push_back(context_.arena, member);
        }
        if (cursor_.accept(TokenKind::Equal)) {
            context_.report(member_initializer, parse_initializer().span);
        }
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect_semicolon();
}

}  // namespace sheen::front

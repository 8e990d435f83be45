// Qualifiers, and the rules on their order and repetition (GLSL 4.60, section 4.12).

#include "front/parse/parser.h"
#include "front/sksl/habits.h"

namespace sheen::front {
namespace {

constexpr diag::Error repeated_qualifier{"repeated-qualifier", "'{}' is given twice"};
constexpr diag::Error conflicting_qualifiers{"conflicting-qualifiers", "'{}' cannot be combined with '{}'"};
constexpr diag::Error reserved_word{"reserved-word", "'{}' is a reserved word"};
constexpr diag::Error late_layout{"late-layout", "in SkSL a declaration has one 'layout', before its other qualifiers"};

constexpr Gate free_order_gate =
    since(420, 310).or_with(Extension::ARB_shading_language_420pack).in_sksl(SkslLevel::Es2);

constexpr int interpolation_place = 3;

/// A word's place in the order that older versions demand. `layout` has none, but must stand before the storage.
int place_in_order(const KeywordRow& row) {
    if (row.keyword == Keyword::Precision) {
        return 7;
    }
    if (row.keyword == Keyword::Storage) {
        return 6;
    }
    if (interpolation_modifiers.has(row.modifier)) {
        return interpolation_place;
    }
    switch (row.modifier) {
        case Modifier::Precise:
            return 1;
        case Modifier::Invariant:
            return 2;
        default:
            return auxiliary_modifiers.has(row.modifier) ? 4 : 5;
    }
}

void report_clash(Context& context, Span span, std::string_view word, std::string_view earlier) {
    if (word == earlier) {
        context.report(repeated_qualifier, span, word);
    } else {
        context.report(conflicting_qualifiers, span, word, earlier);
    }
}

void add_modifier(Context& context, DeclaredQualifiers& declared, Modifier modifier, Span span) {
    Modifiers rivals = {modifier};
    for (const Modifiers group : {interpolation_modifiers, auxiliary_modifiers, coherence_modifiers}) {
        rivals |= group.has(modifier) ? group : Modifiers{};
    }
    const Modifiers clash = declared.modifiers & rivals;
    if (clash.empty()) {
        declared.modifiers.add(modifier);
    } else {
        report_clash(context, span, spell(modifier), spell(clash.first()));
    }
}

void add_storage(Context& context, DeclaredQualifiers& declared, Storage storage, Span span) {
    const EnumSet<Storage> both = {declared.storage, storage};
    if (declared.storage == Storage::Local) {
        declared.storage = storage;
    } else if (both == EnumSet<Storage>{Storage::Input, Storage::Output} && context.allows(free_order_gate)) {
        declared.storage = Storage::InOutParameter;
    } else {
        report_clash(context, span, spell(storage), spell(declared.storage));
    }
}

/// What a user who wrote a reserved word most likely wants to know.
std::string_view advice_on(const Language& language, std::string_view word) {
    if (word == "subroutine" && language.has_spirv_rules()) {
        return "SPIR-V has no subroutines; a specialization constant or a 'switch' can select a function";
    }
    if (word == "pixel_local") {
        return "sheen does not support pixel local storage";
    }
    return word == "unsigned" ? "the unsigned integer type is 'uint'" : "";
}

}  // namespace

bool Parser::at_qualifier() const {
    const Keyword keyword = cursor_.keyword();
    return keyword >= Keyword::Reserved && keyword <= Keyword::Layout;
}

void Parser::add_qualifier(DeclaredQualifiers& declared, const KeywordRow& row) {
    const Span span = cursor_.span();
    if (row.keyword == Keyword::Storage) {
        const bool arrives = row.is_old_storage && context_.language.stage == ShaderStage::Fragment;
        add_storage(context_, declared, arrives ? Storage::Input : row.storage, span);
        declared.has_old_storage = row.is_old_storage;
    } else if (row.keyword == Keyword::Modifier) {
        add_modifier(context_, declared, row.modifier, span);
    } else if (declared.precision == Precision::None) {
        declared.precision = row.precision;
    } else {
        report_clash(context_, span, spell(row.precision), spell(declared.precision));
    }
}

/// Takes a reserved word where a qualifier or a type is due.
void Parser::reject_reserved_word() {
    const std::string_view word = cursor_.token().text();
    if (!sksl::report_glsl_habit(context_, cursor_.identifier(), sksl::Use::Declaration)) {
        const diag::Report report = context_.report(reserved_word, cursor_.span(), word);
        if (const std::string_view advice = advice_on(context_.language, word); !advice.empty()) {
            report.note({}, "{}", advice);
        }
    }
    cursor_.advance();
    if (!cursor_.at(TokenKind::Identifier) || word == "subroutine" || word == "precision") {
        cursor_.halt();
    }
}

/// A qualifier of a later version is a plain name in this one. Before another word, it can only be meant as itself.
bool Parser::at_unavailable_qualifier() {
    const KeywordRow* row = cursor_.row();
    if (row == nullptr || !cursor_.at_name() || row->keyword < Keyword::Storage || row->keyword > Keyword::Layout ||
        context_.scopes.find(cursor_.token().name) != nullptr) {
        return false;
    }
    if (row->keyword == Keyword::Layout) {
        return cursor_.peek().kind == TokenKind::LeftParenthesis;
    }
    return row->keyword == Keyword::SpirvQualifier || cursor_.word_follows_on_line();
}

DeclaredQualifiers Parser::parse_qualifiers(bool allows_subroutine) {
    DeclaredQualifiers declared;
    const Span first = cursor_.span();
    int last_place = 0;
    while (at_qualifier() || at_unavailable_qualifier()) {
        const KeywordRow& row = *cursor_.row();
        if (row.keyword == Keyword::Reserved) {
            // Before a name, as in `half x`, the word stands for the type.
            if (cursor_.name_follows()) {
                break;
            }
            reject_reserved_word();
        } else if (row.keyword == Keyword::Subroutine) {
            parse_subroutine_qualifier(declared, allows_subroutine);
        } else if (row.keyword == Keyword::Layout) {
            if (declared.span && context_.language.is_sksl()) {
                context_.report(late_layout, cursor_.span());
            } else if (last_place > interpolation_place && !context_.language.has_spirv_rules()) {
                context_.require(free_order_gate, cursor_.span(), "this order of qualifiers");
            }
            parse_layout(declared);
        } else if (row.keyword == Keyword::SpirvQualifier) {
            parse_spirv_qualifier(declared);
        } else {
            const bool exists = cursor_.require_word() || !context_.language.is_sksl();
            if (place_in_order(row) < last_place) {
                context_.require(free_order_gate, cursor_.span(), "this order of qualifiers");
            }
            last_place = place_in_order(row);
            if (exists) {
                add_qualifier(declared, row);
            }
            cursor_.advance();
        }
        declared.span = cursor_.span_from(first);
    }
    return declared;
}

void Parser::parse_layout(DeclaredQualifiers& declared) {
    if (cursor_.at_name()) {
        cursor_.require_word();
    } else if (!declared.layout.empty()) {
        context_.require(free_order_gate, cursor_.span(), "a second 'layout' in one declaration");
    }
    cursor_.advance();
    cursor_.expect(TokenKind::LeftParenthesis, "'('");
    do {
        if (!cursor_.at(TokenKind::Identifier)) {
            cursor_.fail("a layout qualifier");
            break;
        }
        LayoutItem item = {.name = cursor_.identifier()};
        cursor_.advance();
        if (cursor_.accept(TokenKind::Equal)) {
            const Span first = cursor_.span();
            const bool starts_with_number = cursor_.at(TokenKind::Number);
            const Nesting nesting = nest_expression();
            item.value = parse_conditional();
            item.is_literal = starts_with_number && cursor_.last_span().begin == first.begin;
        }
        declared.layout.push_back(context_.arena, item);
    } while (cursor_.accept(TokenKind::Comma));
    cursor_.expect(TokenKind::RightParenthesis, "',' or ')'");
}

}  // namespace sheen::front

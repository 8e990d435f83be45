#include "front/parse/cursor.h"

#include "front/sksl/habits.h"

namespace sheen::front {
namespace {

constexpr diag::Error syntax_error{"syntax-error", "expected {}, but found {}"};
constexpr diag::Error missing_semicolon{"missing-semicolon", "expected ';' after this"};
constexpr diag::Error keyword_as_name{"keyword-as-name", "'{}' is {}, and cannot be used as a name"};

/// Marks, in the cache, a name that is known to have no row.
constexpr KeywordRow no_row;

}  // namespace

Cursor::Cursor(Context& context, Preprocessor& preprocessor, const diag::Sources& sources)
    : context_(context), preprocessor_(preprocessor), sources_(sources) {
    read(current_);
}

/// Looks up a word that has not been seen before, and remembers the answer.
const KeywordRow* Cursor::row_of(const Token& word) {
    const KeywordRow* row = find_keyword(context_.language, word.text(), context_.names.hash(word.name));
    if (row == nullptr || (row->is_alias && !context_.language.is_runtime_effect())) {
        row = &no_row;
    }
    rows_.set(context_.arena, word.name, row);
    return row;
}

void Cursor::read(Entry& entry) {
    // Built in place, which spares every token a copy.
    new (&entry.token) Token(preprocessor_.next());
    entry.keyword = Keyword::None;
    entry.row = nullptr;
    if (entry.token.kind != TokenKind::Identifier) {
        return;
    }
    const KeywordRow* known = rows_.get(entry.token.name);
    const KeywordRow* row = known != nullptr ? known : row_of(entry.token);
    if (row == &no_row) {
        return;
    }
    entry.row = row;
    if (context_.allows(row->gate) || row->is_reserved_in(context_.language) ||
        (row->keyword == Keyword::Layout && extension_brings_layout(context_.language))) {
        entry.keyword = row->keyword;
    }
}

void Cursor::advance() {
    if (at(TokenKind::End)) {
        return;
    }
    last_span_ = span();
    if (has_next_) [[unlikely]] {
        current_ = next_;
        has_next_ = false;
    } else {
        read(current_);
    }
}

const Token& Cursor::peek() {
    if (at(TokenKind::End)) {
        return token();
    }
    if (!has_next_) {
        read(next_);
        has_next_ = true;
    }
    return next_.token;
}

bool Cursor::starts_line(Location location, Span before) const {
    const Span last = sources_.file_span(before);
    return sources_.position(location).line_text.data() != sources_.position(last.end).line_text.data();
}

bool Cursor::word_follows_on_line() {
    return peek().kind == TokenKind::Identifier && !starts_line(peek().location, span());
}

bool Cursor::name_follows() {
    return peek().kind == TokenKind::Identifier && next_.keyword == Keyword::None;
}

void Cursor::report_closed_word() {
    if (sksl::report_glsl_habit(context_, identifier(), sksl::Use::Declaration)) {
        return;
    }
    context_.require(row()->gate, span(), diag::format_text(context_.arena, "'{}'", token().text()));
}

Identifier Cursor::expect_name() {
    if (!at(TokenKind::Identifier)) {
        fail("a name");
        return {.span = last_span_};
    }
    const Identifier name = identifier();
    if (keyword() != Keyword::None) {
        const bool is_reserved = keyword() == Keyword::Reserved || !context_.allows(row()->gate);
        context_.report(keyword_as_name, name.span, name.text, is_reserved ? "a reserved word" : "a keyword");
        if (keyword() != Keyword::Reserved && peek().kind == TokenKind::Identifier) {
            halt();
            return {.span = last_span_};
        }
        // From here on it is the name that the user took it for.
        if (keyword() != Keyword::Type) {
            rows_.set(context_.arena, name.id, &no_row);
        }
    }
    advance();
    return name;
}

void Cursor::fail(std::string_view what) {
    if (is_halted_) {
        return;
    }
    if (at(TokenKind::End)) {
        if (!has_unclosed_brace_) {
            context_.report(syntax_error, last_span_, what, "the end of the source");
        }
        context_.diagnostics.stop();
    } else if (!at(TokenKind::Invalid)) {
        context_.report(syntax_error, span(), what, diag::format_text(context_.arena, "'{}'", token().text()));
    }
    halt();
}

void Cursor::miss_semicolon() {
    const bool is_plain_omission = !is_halted_ && !at(TokenKind::Invalid) && !at(TokenKind::End) &&
                                   (at(TokenKind::RightBrace) || starts_line(token().location, last_span_));
    if (is_plain_omission) {
        context_.report(missing_semicolon, last_span_);
    } else {
        fail("';'");
    }
}

void Cursor::halt() {
    if (is_halted_) {
        return;
    }
    is_halted_ = true;
    halted_at_ = current_;
    current_ = {.token = {.location = token().location}};
}

void Cursor::resume() {
    if (!context_.diagnostics.is_stopped()) {
        is_halted_ = false;
        current_ = halted_at_;
    }
}

void Cursor::recover(bool is_inside_braces) {
    resume();
    uint32_t depth = 0;
    while (!at(TokenKind::End)) {
        const TokenKind skipped = kind();
        if (skipped == TokenKind::RightBrace && depth == 0 && is_inside_braces) {
            return;
        }
        advance();
        if (skipped == TokenKind::LeftBrace) {
            ++depth;
        } else if (skipped == TokenKind::RightBrace && depth > 1) {
            --depth;
        } else if (skipped == TokenKind::RightBrace || (skipped == TokenKind::Semicolon && depth == 0)) {
            // An `else`, or the instance name of a block, belongs to what was skipped.
            const bool goes_on = keyword() == Keyword::Else ||
                                 (skipped == TokenKind::RightBrace && at_name() && peek().kind == TokenKind::Semicolon);
            if (!goes_on) {
                accept(TokenKind::Semicolon);
                return;
            }
            depth = 0;
        }
    }
}

void Cursor::recover_in_parentheses() {
    resume();
    // Parentheses that were open at the mistake are not known, so the end is the last one before the body.
    uint32_t depth = 0;
    while (!at(TokenKind::End) && !at(TokenKind::LeftBrace) && !at(TokenKind::RightBrace)) {
        const TokenKind skipped = kind();
        advance();
        if (skipped == TokenKind::LeftParenthesis) {
            ++depth;
        } else if (skipped == TokenKind::RightParenthesis && depth > 0) {
            --depth;
        } else if (skipped == TokenKind::RightParenthesis && (at(TokenKind::Identifier) || at(TokenKind::Semicolon))) {
            return;
        }
    }
    if (!at(TokenKind::LeftBrace)) {
        halt();
    }
}

void Cursor::recover_in_list() {
    resume();
    uint32_t depth = 1;
    while (depth > 0 && !at(TokenKind::End) && !at(TokenKind::Semicolon)) {
        depth += at(TokenKind::LeftBrace) ? 1 : 0;
        depth -= at(TokenKind::RightBrace) ? 1 : 0;
        advance();
    }
    halt();
}

}  // namespace sheen::front

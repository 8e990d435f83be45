#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "diag/sources.h"
#include "front/check/context.h"
#include "front/parse/keywords.h"
#include "front/preprocess/preprocessor.h"
#include "front/preprocess/token.h"

namespace sheen::front {

/// The parser's place in the tokens, and its recovery from syntax errors.
///
/// A syntax error halts the cursor: it shows `End` until `recover` is called, so every loop and every rule between the
/// mistake and the enclosing statement ends by itself, and says nothing.
class Cursor {
public:
    Cursor(Context& context, Preprocessor& preprocessor, const diag::Sources& sources);

    const Token& token() const {
        return current_.token;
    }

    TokenKind kind() const {
        return current_.token.kind;
    }

    bool at(TokenKind wanted) const {
        return kind() == wanted;
    }

    Keyword keyword() const {
        return current_.keyword;
    }

    /// The row of the current word, even where that is an identifier in this version. Null if it has none.
    const KeywordRow* row() const {
        return current_.row;
    }

    /// At an identifier that is not a keyword.
    bool at_name() const {
        return at(TokenKind::Identifier) && keyword() == Keyword::None;
    }

    Identifier identifier() const {
        return {token().name, token().span(), token().text()};
    }

    Span span() const {
        return token().span();
    }

    /// Of the token before the current one.
    Span last_span() const {
        return last_span_;
    }

    /// From the start of `first` to the end of the last token.
    Span span_from(Span first) const {
        return join(first, last_span_);
    }

    /// The token after the current one.
    const Token& peek();

    /// Whether that is an identifier, a keyword or not, on the same line.
    bool word_follows_on_line();

    /// Whether that is an identifier and not a keyword.
    bool name_follows();

    void advance();

    /// Reports the current word, which has a row, if its gate is closed. Returns whether it is open.
    bool require_word() {
        const bool is_open = context_.allows(row()->gate);
        if (!is_open) {
            report_closed_word();
        }
        return is_open;
    }

    bool accept(TokenKind wanted) {
        if (!at(wanted)) {
            return false;
        }
        advance();
        return true;
    }

    /// Takes a token of the wanted kind, or fails. `what` completes "expected ...".
    void expect(TokenKind wanted, std::string_view what) {
        if (!accept(wanted)) {
            fail(what);
        }
    }

    /// Takes the ';' that ends a statement. One that is missing at the end of a line is reported and assumed.
    void expect_semicolon() {
        if (!accept(TokenKind::Semicolon)) {
            miss_semicolon();
        }
    }

    /// Takes the name that a declaration introduces. It has no `id` after a failure.
    Identifier expect_name();

    /// Reports that `what` was expected here, and halts.
    [[gnu::cold]] void fail(std::string_view what);

    /// Halts after an error that has been reported.
    void halt();

    Span take_hint_pragma() {
        return preprocessor_.take_hint_pragma();
    }

    /// Keeps the end of the source from being reported as well. Returns whether that was so already.
    bool assume_unclosed_brace() {
        return std::exchange(has_unclosed_brace_, true);
    }

    bool is_halted() const {
        return is_halted_;
    }

    /// Ends a halt by skipping the rest of the statement or declaration. Inside braces, it stops before their end.
    void recover(bool is_inside_braces);

    /// Ends a halt inside parentheses by skipping past their end. Stays halted if that is not in sight.
    void recover_in_parentheses();

    /// Skips past the end of the initialiser list that the halt is in, and stays halted.
    void recover_in_list();

private:
    struct Entry {
        Token token;
        const KeywordRow* row = nullptr;
        Keyword keyword = Keyword::None;
    };

    void read(Entry& entry);
    const KeywordRow* row_of(const Token& word);
    [[gnu::cold]] void report_closed_word();
    void resume();
    [[gnu::cold]] void miss_semicolon();
    bool starts_line(Location location, Span before) const;

    Context& context_;
    Preprocessor preprocessor_;
    const diag::Sources& sources_;
    Entry current_;
    Entry next_;
    Entry halted_at_;
    bool has_next_ = false;
    bool is_halted_ = false;
    bool has_unclosed_brace_ = false;
    Span last_span_;
    NameMap<const KeywordRow*> rows_;
};

}  // namespace sheen::front

#pragma once

#include <optional>
#include <string_view>

#include "front/preprocess/context.h"
#include "front/preprocess/token.h"

namespace sheen::front {

/// No language limits a token to less than WebGL 1 does.
constexpr uint32_t always_short_token = 256;

/// Cuts one file into tokens, without its comments and line continuations. A copy remembers a place in the file.
///
/// After a `Directive` it gives `Newline` at the end of the line, again and again, until `finish_directive`.
class Lexer {
public:
    /// `text` comes from `decode_text`, and starts at the location `start`.
    Lexer(PreprocessorContext& context, std::string_view text, Location start)
        : context_(&context), cursor_(text.data()), begin_(text.data()), end_(begin_ + text.size()), start_(start) {}

    Token next();

    /// Where the last token ended.
    Location location() const {
        return location_of(cursor_);
    }

    bool is_at_end() const {
        return cursor_ == end_;
    }

    /// Whether no token stands before the last `Directive`.
    bool directive_opens_file() const {
        return directive_opens_file_;
    }

    /// Treats the text as the rest of a directive.
    void enter_directive() {
        is_in_directive_ = true;
    }

    /// Skips what is left of a directive, and returns that text.
    std::string_view finish_directive();

    /// Skips inactive text, up to and with the next `#` that starts a line. False at the end of the file.
    bool skip_to_directive();

    /// Skips `character` if it comes next, with no white space before it.
    bool take_adjacent(char character);

    /// The raw text before the next `closer` on this line, which is skipped too.
    std::optional<std::string_view> read_until(char closer);

private:
    Location location_of(const char* at) const {
        return start_ + static_cast<uint32_t>(at - begin_);
    }

    Token next_in_general();
    Token read_token(const char* at, bool follows_space);
    void join_continued_token(Token& token);

    const char* skip_continuations(const char* at);
    const char* skip_comment(const char* at);
    const char* skip_line_comment(const char* at);
    const char* skip_block_comment(const char* opening, const char* at);
    const char* skip_quoted(const char* at) const;
    bool starts_line(const char* at, const char* leading_comment_end) const;

    PreprocessorContext* context_;
    const char* cursor_;
    const char* begin_;
    const char* end_;
    Location start_;
    bool is_in_directive_ = false;
    bool directive_opens_file_ = false;
};

}  // namespace sheen::front

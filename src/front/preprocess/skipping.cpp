// The part of the lexer that passes over text without making tokens: comments, inactive groups and macro bodies.

#include "base/scan.h"
#include "front/dialects/gate.h"
#include "front/preprocess/lexer.h"
#include "front/preprocess/token_shape.h"

namespace sheen::front {
namespace {

constexpr diag::Error unterminated_comment{"unterminated-comment", "this comment has no closing '*/'"};
constexpr diag::Lint comment_not_continued{"comment-not-continued",
                                           "in this version, '\\' does not continue a comment on the next line"};

constexpr Gate line_continuation =
    since(420, 300).or_with(Extension::ARB_shading_language_420pack).in_sksl(SkslLevel::Never);

/// WebGL demands continuations in ESSL 1.00 too, and OpenGL's drivers take them in every version.
bool continues_lines(const PreprocessorContext& context) {
    return !context.has_version || gl_rules.has(context.language.rules) || line_continuation.is_open(context.language);
}

}  // namespace

const char* Lexer::skip_continuations(const char* at) {
    for (; at[0] == '\\' && at[1] == '\n'; at += 2) {
        if (context_->has_version && !gl_rules.has(context_->language.rules) && !context_->has_reported_continuation) {
            const Span span{location_of(at), location_of(at + 1)};
            context_->has_reported_continuation =
                !require(line_continuation, context_->language, context_->diagnostics, span, "a line continuation");
        }
    }
    return at;
}

/// `at` is a '/'. Returns it unchanged if it opens no comment.
const char* Lexer::skip_comment(const char* at) {
    const char* second = at[1] == '\\' ? skip_continuations(at + 1) : at + 1;
    if (*second == '/') {
        return skip_line_comment(second + 1);
    }
    return *second == '*' ? skip_block_comment(at, second + 1) : at;
}

const char* Lexer::skip_line_comment(const char* at) {
    for (;; ++at) {
        at = Scanner::find_far<'\n'>(at, end_);
        if (at == end_ || at[-1] != '\\') {
            return at;
        }
        if (!continues_lines(*context_)) {
            // A directive's last comment is passed twice, and only `finish_directive` leaves the line.
            if (!is_in_directive_) {
                context_->diagnostics.report(comment_not_continued, {location_of(at - 1), location_of(at)});
            }
            return at;
        }
    }
}

const char* Lexer::skip_block_comment(const char* opening, const char* at) {
    const char* const body = at;
    for (at = Scanner::find_far<'/'>(at, end_); at != end_; at = Scanner::find_far<'/'>(at + 1, end_)) {
        const char* before = at - 1;
        while (before > body && before[0] == '\n' && before[-1] == '\\' && !context_->language.is_sksl()) {
            before -= 2;
        }
        if (before >= body && *before == '*') {
            return at + 1;
        }
    }
    context_->diagnostics.report(unterminated_comment, {location_of(opening), location_of(body)});
    context_->diagnostics.stop();
    return end_;
}

/// `at` is a '"'. No comment starts inside a string.
const char* Lexer::skip_quoted(const char* at) const {
    TokenShape piece = scan_string(at, end_);
    at += piece.length;
    while (piece.kind == TokenKind::Stray && *at == '\\') {
        piece = scan_string(at + 1, end_);
        at += 1 + piece.length;
    }
    return at;
}

std::string_view Lexer::finish_directive() {
    is_in_directive_ = false;
    const char* const rest = cursor_;
    const char* at = cursor_;
    for (;;) {
        at = Scanner::find<'\n', '/', '\\', '"'>(at, end_);
        if (at == end_ || *at == '\n') {
            break;
        }
        const char* const after = *at == '"' ? skip_quoted(at) : *at == '/' ? skip_comment(at) : skip_continuations(at);
        at = after == at ? at + 1 : after;
    }
    cursor_ = at;
    return {rest, static_cast<size_t>(at - rest)};
}

/// Whether only white space stands between the start of the line, or a comment that starts the line, and `at`.
bool Lexer::starts_line(const char* at, const char* leading_comment_end) const {
    while (at != leading_comment_end && at != begin_) {
        const char before = at[-1];
        if (before == '\n' && at - 1 != begin_ && at[-2] == '\\' && continues_lines(*context_)) {
            at -= 2;
        } else if (before == ' ' || before == '\t' || before == '\v' || before == '\f') {
            --at;
        } else {
            return before == '\n';
        }
    }
    return true;
}

bool Lexer::skip_to_directive() {
    const char* leading_comment_end = nullptr;
    const char* at = cursor_;
    while ((at = Scanner::find_far<'#', '/', '"'>(at, end_)) != end_) {
        if (*at == '#' && starts_line(at, leading_comment_end)) {
            cursor_ = at + 1;
            is_in_directive_ = true;
            return true;
        }
        const char* const after = *at == '"' ? skip_quoted(at) : *at == '/' ? skip_comment(at) : at;
        if (after != at && *at == '/' && *after != '\n' && starts_line(at, leading_comment_end)) {
            leading_comment_end = after;
        }
        at = after == at ? at + 1 : after;
    }
    cursor_ = end_;
    return false;
}

}  // namespace sheen::front

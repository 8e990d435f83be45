#include "front/preprocess/context.h"

#include "base/encoding.h"

namespace sheen::front {
namespace {

constexpr diag::Error limit_exceeded{"preprocessor-limit", "more than {} {}, which is the limit '{}'"};
constexpr diag::Error malformed_directive{"malformed-directive", "expected {}, found {}"};
constexpr diag::Error stray_character{"stray-character", "the character U+{:04X}{} is not allowed outside comments"};
constexpr diag::Error stray_byte{"stray-byte", "the byte 0x{:02X} is not UTF-8, and is not allowed outside comments"};
constexpr diag::Error stray_hash{"stray-hash", "'#' can only start a directive, as the first thing on its line"};
constexpr diag::Error stray_backslash{"stray-backslash", "'\\' can only continue a line, as the last thing on it"};
constexpr diag::Error unterminated_string{"unterminated-string", "this string has no closing '\"' on its line"};
constexpr diag::Error private_name{"private-name", "'$' starts a name that is private to Skia"};

/// Names the characters that most often come with text pasted from a web page or a word processor.
std::string_view describe_character(uint32_t code_point) {
    switch (code_point) {
        case 0xA0:
            return "a no-break space";
        case 0x200B:
            return "a zero-width space";
        case 0xFEFF:
            return "a byte order mark";
        case 0x2013:
        case 0x2014:
        case 0x2212:
            return "a dash that is not '-'";
        default:
            return "";
    }
}

}  // namespace

void PreprocessorContext::exceed_limit(Span span, std::string_view things, uint32_t limit,
                                       std::string_view name) const {
    diagnostics.report(limit_exceeded, span, limit, things, name);
    diagnostics.stop();
}

void PreprocessorContext::report_expected(const Token& found, std::string_view wanted) const {
    if (found.kind == TokenKind::Stray) {
        report_stray(found);
    } else if (found.kind == TokenKind::Newline) {
        diagnostics.report(malformed_directive, found.span(), wanted, "the end of the line");
    } else if (found.kind != TokenKind::Invalid) {
        diagnostics.report(malformed_directive, found.span(), wanted, diag::format_text(arena, "'{}'", found.text()));
    }
}

void PreprocessorContext::report_stray(const Token& token) const {
    const CodePoint character = first_code_point(token.text());
    if (!character.is_valid) {
        diagnostics.report(stray_byte, token.span(), character.value);
    } else if (character.value == '#') {
        diagnostics.report(stray_hash, token.span());
    } else if (character.value == '\\') {
        diagnostics.report(stray_backslash, token.span());
    } else if (character.value == '$' && language.is_sksl()) {
        diagnostics.report(private_name, token.span());
    } else if (character.value == '"') {
        diagnostics.report(unterminated_string, token.span());
    } else {
        std::string_view remark = describe_character(character.value);
        if (!remark.empty()) {
            remark = diag::format_text(arena, " ({})", remark);
        } else if (display_width(character.value) != 0) {
            remark = diag::format_text(arena, " ('{}')", token.text().substr(0, character.length));
        }
        diagnostics.report(stray_character, token.span(), character.value, remark);
    }
}

}  // namespace sheen::front

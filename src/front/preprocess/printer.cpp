#include "front/preprocess/printer.h"

#include "base/numbers.h"
#include "front/dialects/version.h"
#include "front/preprocess/token_shape.h"

namespace sheen::front {
namespace {

constexpr uint32_t most_blank_lines = 8;

/// Whether the two tokens might read as something else with no space between them.
bool would_merge(const Token& left, const Token& right) {
    if (left.characters + left.length == right.characters) {
        return false;
    }
    const char last = left.text().back();
    const char first = right.text().front();
    if (left.kind == TokenKind::Number && (first == '.' || first == '+' || first == '-')) {
        return true;
    }
    const char pair[2 + scan_padding] = {last, first};
    return (is_word_character(last) && is_word_character(first)) || (last == '/' && (first == '/' || first == '*')) ||
           scan_token(pair, pair + 2).length > 1;
}

bool is_string_number(std::string_view file) {
    const ParsedInteger parsed = parse_integer(file, 10);
    return !file.empty() && file[0] != '0' && parsed.length == file.size() && !parsed.overflows &&
           parsed.value <= INT32_MAX;
}

}  // namespace

void TextPrinter::print(const Token& token, Location place) {
    if (!is_in_directive_) {
        move_to(place);
    }
    if (last_token_.length != 0 && (token.follows_space || would_merge(last_token_, token))) {
        append(" ");
    }
    append(token.text());
    last_token_ = token;
    if (text_.size() > context_.limits.source_bytes) {
        context_.exceed_limit(token.span(), "bytes of preprocessed text", context_.limits.source_bytes, "source_bytes");
    }
}

void TextPrinter::start_directive(Location place, std::string_view name) {
    end_line();
    if (name != "version") {  // Nothing may stand above that one.
        move_to(place);
    }
    append("#");
    append(name);
    append(" ");
    is_in_directive_ = true;
}

void TextPrinter::finish_directive() {
    is_in_directive_ = false;
    end_line();
}

std::string_view TextPrinter::finish() {
    end_line();
    return {text_.begin(), text_.size()};
}

void TextPrinter::move_to(Location place) {
    const diag::Position position = context_.sources.position(place);
    if (position.file != file_ || position.line != line_) {
        end_line();
    }
    if (position.file != file_ || position.line < line_ || position.line > line_ + most_blank_lines) {
        const uint32_t number = position.line - line_directive_offset(context_.language);
        append(diag::format_text(context_.arena, "#line {}{}\n", number, spell_change_to(position.file)));
        file_ = position.file;
        line_ = position.line;
    }
    for (; line_ < position.line; ++line_) {
        append("\n");
    }
    if (last_token_.length == 0) {
        append(position.line_text.substr(0, position.line_text.find_first_not_of(" \t")));
    }
}

/// What follows the line's number in `#line`. A source string's number stays one, since a name needs an extension.
std::string_view TextPrinter::spell_change_to(std::string_view file) const {
    if (file == file_) {
        return "";
    }
    if (file == main_file_ && is_string_number(file_)) {
        return " 0";
    }
    const std::string_view quote = is_string_number(file) ? "" : "\"";
    return diag::format_text(context_.arena, " {}{}{}", quote, file, quote);
}

void TextPrinter::end_line() {
    if (!text_.empty() && text_.back() != '\n') {
        append("\n");
        ++line_;
    }
    last_token_ = {};
}

void TextPrinter::append(std::string_view text) {
    for (const char character : text) {
        text_.push_back(context_.arena, character);
    }
}

}  // namespace sheen::front

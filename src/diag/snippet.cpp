#include "diag/snippet.h"

#include <algorithm>

#include "base/encoding.h"

namespace sheen::diag {
namespace {

constexpr size_t window_bytes = 120;
constexpr size_t tab_width = 4;
constexpr std::string_view ellipsis = "...";

void append_hexadecimal(std::string& out, uint32_t value, unsigned digits) {
    while (digits-- > 0) {
        out += "0123456789ABCDEF"[(value >> (4 * digits)) & 0xFU];
    }
}

/// Appends the character that `text` starts with, and returns how many columns that takes.
size_t append_character(std::string& out, std::string_view text, CodePoint character) {
    const unsigned width = character.is_valid ? display_width(character.value) : 0;
    if (width != 0) {
        out += text.substr(0, character.length);
        return width;
    }
    const size_t start = out.size();
    out += character.is_valid ? "<U+" : "<";
    append_hexadecimal(out, character.value, character.is_valid ? 4 : 2);
    out += '>';
    return out.size() - start;
}

/// The part of `line` that is shown. It does not start inside a UTF-8 sequence.
ByteRange choose_window(std::string_view line, size_t caret) {
    if (line.size() <= window_bytes) {
        return {0, line.size()};
    }
    size_t begin = std::min(caret - std::min(caret, window_bytes / 2), line.size() - window_bytes);
    while (begin != 0 && begin < caret && (static_cast<uint8_t>(line[begin]) & 0xC0U) == 0x80) {
        ++begin;
    }
    return {begin, std::min(begin + window_bytes, line.size())};
}

bool is_marked(std::span<const ByteRange> ranges, size_t at) {
    return std::any_of(ranges.begin(), ranges.end(),
                       [at](ByteRange range) { return at >= range.begin && at < range.end; });
}

}  // namespace

Snippet make_snippet(std::string_view line, size_t caret, std::span<const ByteRange> ranges) {
    caret = std::min(caret, line.size());
    const ByteRange window = choose_window(line, caret);
    Snippet snippet;
    if (window.begin != 0) {
        snippet.text = ellipsis;
        snippet.marks.assign(ellipsis.size(), ' ');
    }
    size_t at = window.begin;
    while (at < window.end) {
        const CodePoint character = first_code_point(line.substr(at));
        const size_t column = snippet.marks.size();
        size_t width = tab_width - column % tab_width;
        if (line[at] == '\t') {
            snippet.text.append(width, ' ');
        } else {
            width = append_character(snippet.text, line.substr(at), character);
        }
        snippet.marks.append(width, is_marked(ranges, at) ? '~' : ' ');
        if (caret >= at && caret < at + character.length) {
            snippet.marks[column] = '^';
        }
        at += character.length;
    }
    if (at < line.size()) {
        snippet.text += ellipsis;
    } else if (caret == line.size()) {
        snippet.marks += '^';
    }
    snippet.text.resize(snippet.text.find_last_not_of(' ') + 1);
    snippet.marks.resize(snippet.marks.find_last_not_of(' ') + 1);
    return snippet;
}

void append_printable(std::string& out, std::string_view text) {
    while (!text.empty()) {
        const CodePoint character = first_code_point(text);
        if (text[0] == '\t') {
            out += ' ';
        } else {
            append_character(out, text, character);
        }
        text.remove_prefix(character.length);
    }
}

}  // namespace sheen::diag

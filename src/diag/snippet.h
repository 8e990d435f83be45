#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sheen::diag {

/// The bytes of a line from `begin` up to `end`, which may lie past the line's end.
struct ByteRange {
    size_t begin = 0;
    size_t end = 0;
};

/// A source line, and the marks that stand under it, column for column.
struct Snippet {
    std::string text;
    std::string marks;
};

/// Lays out `line` with `^` under the byte `caret` and `~` under `ranges`. A long line is cut to the caret's
/// surroundings.
Snippet make_snippet(std::string_view line, size_t caret, std::span<const ByteRange> ranges);

/// Appends `text`, spelling out (`<U+00A0>`, `<E9>`) whatever a terminal would hide or obey.
void append_printable(std::string& out, std::string_view text);

}  // namespace sheen::diag

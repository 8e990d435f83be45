#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"

namespace sheen {

/// Room for `size` characters, followed by the `scan_padding` zero bytes that a `Scanner` needs.
std::span<char> allocate_padded(Arena& arena, size_t size);

/// A padded copy of a text file, in UTF-8, without a byte order mark or trailing zero bytes, and with LF for every
/// line break. `bytes` may be UTF-16 of either order. Other bytes that are not UTF-8 stay as they are.
std::string_view decode_text(Arena& arena, std::string_view bytes);

/// Whether what `decode_text` gave is no source code at all. Bytes after the start of a comment never count.
bool looks_binary(std::string_view text);

struct CodePoint {
    uint32_t value = 0;  ///< The byte itself, if it is not valid.
    uint32_t length = 1;
    bool is_valid = false;
};

/// The first character of `text`, which must not be empty, read as UTF-8.
CodePoint first_code_point(std::string_view text);

/// How many columns of a terminal a character takes. Zero for one that is invisible or steers the terminal.
unsigned display_width(uint32_t code_point);

}  // namespace sheen

#include "base/encoding.h"

#include <cstring>

#include "base/scan.h"

namespace sheen {
namespace {

enum class Encoding : uint8_t { Utf8, Utf16Little, Utf16Big };

struct CodeRange {
    uint32_t first;
    uint32_t last;
};

constexpr CodeRange high_surrogates{0xD800, 0xDBFF};
constexpr CodeRange low_surrogates{0xDC00, 0xDFFF};
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

constexpr bool contains(CodeRange range, uint32_t value) {
    return value >= range.first && value <= range.last;
}

constexpr bool is_surrogate(uint32_t value) {
    return contains(high_surrogates, value) || contains(low_surrogates, value);
}

/// Source code starts with ASCII, so UTF-16 shows in its zero bytes even without a byte order mark.
Encoding detect_encoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) {
        return Encoding::Utf16Little;
    }
    if (bytes.starts_with("\xFE\xFF")) {
        return Encoding::Utf16Big;
    }
    if (bytes.size() < 4 || (bytes[0] == 0) != (bytes[2] == 0) || (bytes[1] == 0) != (bytes[3] == 0) ||
        (bytes[0] == 0) == (bytes[1] == 0)) {
        return Encoding::Utf8;
    }
    return bytes[0] == 0 ? Encoding::Utf16Big : Encoding::Utf16Little;
}

char* write_utf8(char* out, uint32_t value) {
    if (value < 0x80) {
        *out++ = static_cast<char>(value);
        return out;
    }
    constexpr uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned trailing = 1 + (value >= 0x800 ? 1 : 0) + (value >= 0x10000 ? 1 : 0);
    *out++ = static_cast<char>(leads[trailing] | (value >> (6 * trailing)));
    while (trailing-- > 0) {
        *out++ = static_cast<char>(0x80U | ((value >> (6 * trailing)) & 0x3FU));
    }
    return out;
}

std::string_view convert_utf16(Arena& arena, std::string_view bytes, Encoding encoding) {
    const size_t count = bytes.size() / 2;
    const size_t high_byte = encoding == Encoding::Utf16Little ? 1 : 0;
    const auto unit_at = [&](size_t index) -> uint32_t {
        return static_cast<uint8_t>(bytes[2 * index + high_byte]) * 256U +
               static_cast<uint8_t>(bytes[2 * index + 1 - high_byte]);
    };
    char* const begin = static_cast<char*>(arena.allocate(3 * count));
    char* out = begin;
    for (size_t index = 0; index < count; ++index) {
        uint32_t value = unit_at(index);
        if (contains(high_surrogates, value) && index + 1 < count && contains(low_surrogates, unit_at(index + 1))) {
            ++index;
            value = 0x10000 + ((value - high_surrogates.first) << 10U) + (unit_at(index) - low_surrogates.first);
        }
        out = write_utf8(out, is_surrogate(value) ? 0xFFFD : value);
    }
    return {begin, static_cast<size_t>(out - begin)};
}

/// Copies `text` with LF in place of CRLF and CR, and returns the end of the copy.
char* copy_lines(std::string_view text, char* out) {
    // A piece is still in the nearest cache when it is read for the second time.
    constexpr size_t longest_piece = 4096;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, longest_piece);
        const std::string_view line = piece.substr(0, piece.find('\r'));
        std::memcpy(out, line.data(), line.size());
        out += line.size();
        text.remove_prefix(line.size());
        if (text.starts_with('\r')) {
            *out++ = '\n';
            text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
        }
    }
    return out;
}

bool is_in(std::span<const CodeRange> ranges, uint32_t value) {
    bool is_found = false;
    for (const CodeRange range : ranges) {
        is_found = is_found || contains(range, value);
    }
    return is_found;
}

}  // namespace

std::span<char> allocate_padded(Arena& arena, size_t size) {
    char* const characters = static_cast<char*>(arena.allocate(size + scan_padding));
    std::memset(characters + size, 0, scan_padding);
    return {characters, size};
}

std::string_view decode_text(Arena& arena, std::string_view bytes) {
    const Encoding encoding = detect_encoding(bytes);
    std::string_view text = encoding == Encoding::Utf8 ? bytes : convert_utf16(arena, bytes, encoding);
    if (text.starts_with(utf8_byte_order_mark)) {
        text.remove_prefix(utf8_byte_order_mark.size());
    }
    // A host may pass a C string with its terminator. A file of nothing but zeros stays what it is.
    if (const size_t last = text.find_last_not_of('\0'); last != std::string_view::npos) {
        text = text.substr(0, last + 1);
    }
    char* const begin = allocate_padded(arena, text.size()).data();
    char* const end = copy_lines(text, begin);
    std::memset(end, 0, scan_padding);
    return {begin, static_cast<size_t>(end - begin)};
}

bool looks_binary(std::string_view text) {
    constexpr size_t sample_size = 256;
    constexpr unsigned most_controls = 3;
    if (text.starts_with('#')) {
        return false;
    }
    unsigned controls = 0;
    char previous = ' ';
    for (const char character : text.substr(0, sample_size)) {
        if (previous == '/' && (character == '/' || character == '*')) {
            return false;
        }
        const bool is_control = static_cast<uint8_t>(character) < ' ' && (character < '\t' || character > '\r');
        controls += is_control ? 1 : 0;
        if (character == 0 || controls > most_controls) {
            return true;
        }
        previous = character;
    }
    return false;
}

CodePoint first_code_point(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text[0]);
    const auto length = static_cast<uint32_t>(std::countl_one(lead));
    const CodePoint single_byte{lead, 1, length == 0};
    if (length < 2 || length > 4 || length > text.size()) {
        return single_byte;
    }
    uint32_t value = lead & (0x7FU >> length);
    for (const char character : text.substr(1, length - 1)) {
        const auto byte = static_cast<uint8_t>(character);
        if ((byte & 0xC0U) != 0x80) {
            return single_byte;
        }
        value = (value << 6U) | (byte & 0x3FU);
    }
    constexpr uint32_t least_values[] = {0, 0, 0x80, 0x800, 0x10000};
    if (value < least_values[length] || value > 0x10FFFF || is_surrogate(value)) {
        return single_byte;
    }
    return {value, length, true};
}

unsigned display_width(uint32_t code_point) {
    static constexpr CodeRange invisible[] = {
        {0x00, 0x1F},     {0x7F, 0xA0},     {0xAD, 0xAD},     {0x300, 0x36F},
        {0x2000, 0x200F}, {0x2028, 0x202F}, {0x205F, 0x206F}, {0xFEFF, 0xFEFF},
    };
    static constexpr CodeRange wide[] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
        {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
    };
    if (code_point >= ' ' && code_point <= '~') {
        return 1;
    }
    if (is_in(invisible, code_point)) {
        return 0;
    }
    return is_in(wide, code_point) ? 2 : 1;
}

}  // namespace sheen

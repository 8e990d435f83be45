#include "write/text/output.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/arena.h"

// Most pieces have a few characters. What appends them calls nothing while there is room, and is not inlined, since
// there are a thousand callers.

namespace sheen::write::text {
namespace {

/// Copies from `Size` to `2 * Size` characters, as two parts that may overlap.
template <size_t Size>
void copy_ends(char* to, const char* from, size_t count) {
    std::memcpy(to, from, Size);
    std::memcpy(to + count - Size, from + count - Size, Size);
}

}  // namespace

void Output::finish() {
    text_->resize(size());
    next_ = nullptr;
    end_ = nullptr;
}

[[gnu::noinline]] void Output::grow(size_t count) {
    constexpr size_t least_room = 1024;
    const size_t used = size();
    if (used + count > limit_) {
        throw Arena::Full();
    }
    text_->resize(used + count + std::max(least_room, used / 2));
    next_ = text_->data() + used;
    end_ = text_->data() + text_->size();
}

[[gnu::noinline]] Output& Output::append_slowly(const char* characters, size_t count) {
    if (room() < count) {
        grow(count);
    }
    next_ = std::copy_n(characters, count, next_);
    return *this;
}

[[gnu::noinline]] Output& Output::append(const char* characters, size_t count) {
    constexpr size_t longest_short_piece = 16;
    if (count > longest_short_piece || room() < count) {
        return append_slowly(characters, count);
    }
    char* const start = next_;
    next_ = start + count;
    if (count >= 8) {
        copy_ends<8>(start, characters, count);
    } else if (count >= 4) {
        copy_ends<4>(start, characters, count);
    } else if (count != 0) {
        copy_ends<1>(start, characters, count);
        start[count / 2] = characters[count / 2];
    }
    return *this;
}

template <size_t Size>
[[gnu::noinline]] Output& Output::append_fixed(const char* characters) {
    if (room() < Size) {
        return append_slowly(characters, Size);
    }
    char* const start = next_;
    next_ = start + Size;
    std::memcpy(start, characters, Size);
    return *this;
}

template Output& Output::append_fixed<1>(const char* characters);
template Output& Output::append_fixed<2>(const char* characters);
template Output& Output::append_fixed<3>(const char* characters);
template Output& Output::append_fixed<4>(const char* characters);

[[gnu::noinline]] Output& Output::append_terminated(const char* characters) {
    return *characters == '\0' ? *this : append(characters, std::strlen(characters));
}

[[gnu::noinline]] Output& Output::operator<<(char character) {
    if (next_ == end_) {
        grow(1);
    }
    *next_++ = character;
    return *this;
}

[[gnu::noinline]] Output& Output::operator<<(uint64_t number) {
    if (number < 10) {
        return *this << static_cast<char>('0' + number);
    }
    char digits[20];
    return append(digits, static_cast<size_t>(std::to_chars(digits, digits + sizeof digits, number).ptr - digits));
}

Output& Output::operator<<(int64_t number) {
    const auto bits = static_cast<uint64_t>(number);
    return number < 0 ? *this << '-' << (0 - bits) : *this << bits;
}

[[gnu::noinline]] Output& Output::begin_line() {
    constexpr size_t step = 16;
    const size_t count = size_t{4} * depth_;
    if (room() < count + step) {
        grow(count + step);
    }
    char* const start = next_;
    next_ = start + count;
    for (size_t done = 0; done <= count; done += step) {
        std::memcpy(start + done, "                ", step);
    }
    return *this;
}

void Output::separate() {
    const std::string_view written(text_->data(), size());
    if (!written.empty() && !written.ends_with("\n\n")) {
        *this << '\n';
    }
}

}  // namespace sheen::write::text

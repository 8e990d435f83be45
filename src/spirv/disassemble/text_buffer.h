#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/arena.h"

namespace sheen::spirv {

/// Text that is built piece by piece in an arena, and then reused for the next line or name.
class TextBuffer {
public:
    explicit TextBuffer(Arena& arena) : arena_(arena) {
        grow(0);
    }

    void append(char character) {
        *extend(1) = character;
    }

    void append(std::string_view text) {
        std::copy(text.begin(), text.end(), extend(text.size()));
    }

    void append_spaces(size_t count) {
        std::memset(extend(count), ' ', count);
    }

    /// Takes what `std::to_chars` takes after its range.
    template <typename Number, typename... Format>
    void append_number(Number number, Format... format) {
        constexpr size_t longest = 32;
        char* start = make_room(longest);
        size_ += static_cast<size_t>(std::to_chars(start, start + longest, number, format...).ptr - start);
    }

    void append_hex(uint64_t number, size_t digits) {
        for (size_t left = digits; left > 0; --left) {
            append("0123456789abcdef"[(number >> (4 * (left - 1))) & 15U]);
        }
    }

    /// In the text from `start` on.
    void replace(size_t start, char from, char to) {
        std::replace(characters_ + start, characters_ + size_, from, to);
    }

    void clear() {
        size_ = 0;
    }

    size_t size() const {
        return size_;
    }

    std::string_view view() const {
        return {characters_, size_};
    }

private:
    char* make_room(size_t count) {
        if (count > capacity_ - size_) {
            grow(count);
        }
        return characters_ + size_;
    }

    char* extend(size_t count) {
        char* start = make_room(count);
        size_ += count;
        return start;
    }

    [[gnu::noinline]] void grow(size_t count) {
        constexpr size_t least = 256;
        capacity_ = 2 * (size_ + count) + least;
        auto* larger = static_cast<char*>(arena_.allocate(capacity_));
        std::copy_n(characters_, size_, larger);
        characters_ = larger;
    }

    Arena& arena_;
    char* characters_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

}  // namespace sheen::spirv

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/hash.h"

namespace sheen {

/// A set of words, indexed by the C++ compiler. It is made from one text, in which a space follows each word.
template <size_t Size>
class WordList {
    static_assert(Size < UINT16_MAX);

public:
    consteval explicit WordList(const char (&words)[Size]) {
        size_t start = 0;
        for (size_t index = 0; index < Size; ++index) {
            text_[index] = words[index];
            if (words[index] == ' ') {
                insert(hash_text({words + start, index - start}), start);
                start = index + 1;
            }
        }
    }

    constexpr bool has(std::string_view word) const {
        for (size_t at = hash_text(word) % slot_count; starts_[at] != 0; at = (at + 1) % slot_count) {
            const std::string_view rest = std::string_view(text_, Size).substr(starts_[at] - 1U);
            if (rest.starts_with(word) && rest[word.size()] == ' ') {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr size_t slot_count = std::bit_ceil(Size / 3);

    constexpr void insert(uint32_t hash, size_t start) {
        size_t at = hash % slot_count;
        while (starts_[at] != 0) {
            at = (at + 1) % slot_count;
        }
        starts_[at] = static_cast<uint16_t>(start + 1);
    }

    char text_[Size] = {};
    uint16_t starts_[slot_count] = {};  ///< Plus one; zero in a free slot.
};

}  // namespace sheen

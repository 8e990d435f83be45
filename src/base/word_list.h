#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/hash.h"

namespace sheen {

/// A word that is hashed once for all the lists that it is looked up in.
struct HashedWord {
    // NOLINTNEXTLINE(google-explicit-constructor): any word can be looked up.
    HashedWord(std::string_view word) : text(word), hash(hash_text(word)) {}

    std::string_view text;
    uint32_t hash;
};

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

    bool has(HashedWord word) const {
        const uint64_t marks = marks_of(word.hash);
        if ((filter_[word.hash % filter_size] & marks) != marks) {
            return false;
        }
        const size_t size = word.text.size();
        for (size_t at = word.hash % slot_count; starts_[at] != 0; at = (at + 1) % slot_count) {
            const size_t start = starts_[at] - 1U;
            if (start + size < Size && text_[start + size] == ' ' &&
                std::memcmp(text_ + start, word.text.data(), size) == 0) {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr size_t slot_count = std::bit_ceil(Size / 3);

    static constexpr size_t filter_size = std::bit_ceil(slot_count / 32);

    /// Two bits of an item of `filter_`.
    static constexpr uint64_t marks_of(uint32_t hash) {
        return (uint64_t{1} << (hash >> 26U)) | (uint64_t{1} << ((hash >> 20U) % 64));
    }

    constexpr void insert(uint32_t hash, size_t start) {
        filter_[hash % filter_size] |= marks_of(hash);
        size_t at = hash % slot_count;
        while (starts_[at] != 0) {
            at = (at + 1) % slot_count;
        }
        starts_[at] = static_cast<uint16_t>(start + 1);
    }

    uint64_t filter_[filter_size] = {};  ///< A Bloom filter, which turns away nearly all other words at one branch.
    char text_[Size] = {};
    uint16_t starts_[slot_count] = {};  ///< Plus one; zero in a free slot.
};

}  // namespace sheen

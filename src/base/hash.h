#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace sheen {

/// Folds `value` into a running hash.
constexpr uint64_t mix_hash(uint64_t hash, uint64_t value) {
    const uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
    return product ^ (product >> 32U);
}

/// Reads a little-endian word. Compilers turn the loop into one load.
template <typename Word>
constexpr Word load_little_endian(const char* bytes) {
    Word word = 0;
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    if (!std::is_constant_evaluated()) {
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }
#endif
    for (size_t index = 0; index < sizeof word; ++index) {
        word |= static_cast<Word>(static_cast<unsigned char>(bytes[index])) << (8 * index);
    }
    return word;
}

/// The eight bytes at `offset` in `text`, with zeros for those past its end, which must be readable all the same.
/// `offset` is at most 16.
inline uint64_t load_masked(std::string_view text, size_t offset) {
    constexpr size_t longest = 24;
    static constexpr char ones_then_zeros[2 * longest] =
        "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    const char* const mask = ones_then_zeros + longest - (text.size() < longest ? text.size() : longest);
    return load_little_endian<uint64_t>(text.data() + offset) & load_little_endian<uint64_t>(mask + offset);
}

/// The one hash of identifiers: constant tables are built with it, so a name is hashed once for all of them.
constexpr uint32_t hash_text(std::string_view text) {
    const char* bytes = text.data();
    const size_t size = text.size();
    uint64_t hash = size;
    if (size >= 8) {
        for (size_t at = 0; at + 8 < size; at += 8) {
            hash = mix_hash(hash, load_little_endian<uint64_t>(bytes + at));
        }
        hash = mix_hash(hash, load_little_endian<uint64_t>(bytes + size - 8));
    } else if (size >= 4) {
        const uint64_t head = load_little_endian<uint32_t>(bytes);
        hash = mix_hash(hash, (head << 32U) | load_little_endian<uint32_t>(bytes + size - 4));
    } else {
        for (const char character : text) {
            hash = (hash << 8U) | static_cast<unsigned char>(character);
        }
    }
    return static_cast<uint32_t>(mix_hash(hash, size));
}

}  // namespace sheen

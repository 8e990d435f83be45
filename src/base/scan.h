#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace sheen {

/// The searches below read whole blocks, so this many bytes must be readable after the end of their text.
constexpr size_t scan_padding = 16;

constexpr bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

constexpr bool is_letter(char character) {
    const char lower = static_cast<char>(character | 0x20);
    return lower >= 'a' && lower <= 'z';
}

/// A letter, a digit or an underscore.
constexpr bool is_word_character(char character) {
    return is_letter(character) || is_digit(character) || character == '_';
}

// A block looks at `size` bytes at once. Each function gives the index of the first byte that it looks for, or `size`.
// Only `mark_wide` looks at `wide_size` bytes. It sets the bit of the first that it looks for, and none below that.

constexpr size_t wide_size = 64;

struct PortableBlock {
    static constexpr size_t size = 16;

    template <char... Wanted>
    static size_t first_of(const char* bytes) {
        size_t index = 0;
        while (index < size && ((bytes[index] != Wanted) && ...)) {
            ++index;
        }
        return index;
    }

    template <char... Wanted>
    static uint64_t mark_wide(const char* bytes) {
        for (size_t index = 0; index < wide_size; ++index) {
            if (((bytes[index] == Wanted) || ...)) {
                return uint64_t{1} << index;
            }
        }
        return 0;
    }

    template <char Skipped>
    static size_t first_other_than(const char* bytes) {
        size_t index = 0;
        while (index < size && bytes[index] == Skipped) {
            ++index;
        }
        return index;
    }

    static size_t first_outside_word(const char* bytes) {
        size_t index = 0;
        while (index < size && is_word_character(bytes[index])) {
            ++index;
        }
        return index;
    }
};

#if defined(__SSE2__)

struct VectorBlock {
    static constexpr size_t size = 16;

    template <char... Wanted>
    static size_t first_of(const char* bytes) {
        return std::countr_zero(mask(match<Wanted...>(bytes)) | (1U << size));
    }

    template <char... Wanted>
    static uint64_t mark_wide(const char* bytes) {
        const auto marks_at = [bytes](size_t offset) {
            return uint64_t{mask(match<Wanted...>(bytes + offset))} << offset;
        };
        return marks_at(0) | marks_at(size) | marks_at(2 * size) | marks_at(3 * size);
    }

    template <char Skipped>
    static size_t first_other_than(const char* bytes) {
        return first_unset(_mm_cmpeq_epi8(load(bytes), _mm_set1_epi8(Skipped)));
    }

    static size_t first_outside_word(const char* bytes) {
        const __m128i block = load(bytes);
        const __m128i letters = between(_mm_or_si128(block, _mm_set1_epi8(0x20)), 'a', 'z');
        const __m128i underscores = _mm_cmpeq_epi8(block, _mm_set1_epi8('_'));
        return first_unset(_mm_or_si128(_mm_or_si128(letters, underscores), between(block, '0', '9')));
    }

private:
    static __m128i load(const char* bytes) {
        return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
    }

    template <char... Wanted>
    static __m128i match(const char* bytes) {
        const __m128i block = load(bytes);
        __m128i matches = _mm_setzero_si128();
        ((matches = _mm_or_si128(matches, _mm_cmpeq_epi8(block, _mm_set1_epi8(Wanted)))), ...);
        return matches;
    }

    /// Moves `last` to the top of the signed range, so that one comparison is enough.
    static __m128i between(__m128i block, char first, char last) {
        const __m128i moved = _mm_add_epi8(block, _mm_set1_epi8(static_cast<char>(INT8_MAX - last)));
        return _mm_cmpgt_epi8(moved, _mm_set1_epi8(static_cast<char>(INT8_MAX - (last - first) - 1)));
    }

    /// The constant bit spares a test for zero.
    static size_t first_unset(__m128i matches) {
        return static_cast<unsigned>(std::countr_zero(~mask(matches) | (1U << size)));
    }

    static uint32_t mask(__m128i matches) {
        return static_cast<uint32_t>(_mm_movemask_epi8(matches));
    }
};

#elif defined(__ARM_NEON)

struct VectorBlock {
    static constexpr size_t size = 16;

    template <char... Wanted>
    static size_t first_of(const char* bytes) {
        const uint8x16_t block = load(bytes);
        uint8x16_t matches = vdupq_n_u8(0);
        ((matches = vorrq_u8(matches, vceqq_u8(block, vdupq_n_u8(static_cast<uint8_t>(Wanted))))), ...);
        return std::countr_zero(mask(matches)) / 4;
    }

    template <char... Wanted>
    static uint64_t mark_wide(const char* bytes) {
        for (size_t offset = 0; offset < wide_size; offset += size) {
            if (const size_t index = first_of<Wanted...>(bytes + offset); index != size) {
                return uint64_t{1} << (offset + index);
            }
        }
        return 0;
    }

    template <char Skipped>
    static size_t first_other_than(const char* bytes) {
        return std::countr_one(mask(vceqq_u8(load(bytes), vdupq_n_u8(static_cast<uint8_t>(Skipped))))) / 4;
    }

    static size_t first_outside_word(const char* bytes) {
        const uint8x16_t block = load(bytes);
        const uint8x16_t letters = between(vorrq_u8(block, vdupq_n_u8(0x20)), 'a', 'z');
        const uint8x16_t underscores = vceqq_u8(block, vdupq_n_u8('_'));
        return std::countr_one(mask(vorrq_u8(vorrq_u8(letters, underscores), between(block, '0', '9')))) / 4;
    }

private:
    static uint8x16_t load(const char* bytes) {
        return vld1q_u8(reinterpret_cast<const uint8_t*>(bytes));
    }

    static uint8x16_t between(uint8x16_t block, uint8_t first, uint8_t last) {
        return vandq_u8(vcgeq_u8(block, vdupq_n_u8(first)), vcleq_u8(block, vdupq_n_u8(last)));
    }

    /// Four bits for each byte.
    static uint64_t mask(uint8x16_t matches) {
        return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(matches), 4)), 0);
    }
};

#else

using VectorBlock = PortableBlock;

#endif

template <typename Block>
struct BlockScanner {
    /// The first of the `Wanted` characters from `at` on, or `end`.
    template <char... Wanted>
    static const char* find(const char* at, const char* end) {
        for (; at < end; at += Block::size) {
            const size_t index = Block::template first_of<Wanted...>(at);
            if (index != Block::size) {
                return at + index < end ? at + index : end;
            }
        }
        return end;
    }

    /// The same, for a match that is likely to be far away.
    template <char... Wanted>
    static const char* find_far(const char* at, const char* end) {
        for (; end - at >= static_cast<ptrdiff_t>(wide_size); at += wide_size) {
            if (const uint64_t matches = Block::template mark_wide<Wanted...>(at); matches != 0) {
                return at + std::countr_zero(matches);
            }
        }
        return find<Wanted...>(at, end);
    }

    /// The first character from `at` on that is no word character. The text must have one.
    static const char* skip_word(const char* at) {
        size_t length = 0;
        do {
            length = Block::first_outside_word(at);
            at += length;
        } while (length == Block::size);
        return at;
    }
};

using Scanner = BlockScanner<VectorBlock>;

}  // namespace sheen

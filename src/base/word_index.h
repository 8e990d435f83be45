#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/hash.h"

namespace sheen {

/// A hash index, built by the C++ compiler, over a constant table whose rows have a `FixedText name`.
/// Where neighbouring rows share a name, it finds the first of them.
template <size_t RowCount>
class WordIndex {
    static_assert(RowCount < UINT16_MAX);

public:
    template <typename Table>
    consteval explicit WordIndex(const Table& rows) {
        for (size_t row = 0; row < RowCount; ++row) {
            if (row == 0 || rows[row].name.view() != rows[row - 1].name.view()) {
                insert(hash_text(rows[row].name.view()), row);
            }
        }
    }

    /// The row of `rows` named `word`, whose `hash_text` is `hash`, or null.
    template <typename Table>
    constexpr auto find(const Table& rows, std::string_view word, uint32_t hash) const -> decltype(&rows[0]) {
        for (size_t at = hash % slot_count; slots_[at].row_after != 0; at = (at + 1) % slot_count) {
            const Slot slot = slots_[at];
            if (slot.tag == tag_of(hash) && rows[slot.row_after - 1].name.view() == word) {
                return &rows[slot.row_after - 1];
            }
        }
        return nullptr;
    }

    /// All the rows named `word`.
    template <typename Row>
    constexpr std::span<const Row> find_all(const Row (&rows)[RowCount], std::string_view word, uint32_t hash) const {
        const Row* first = find(rows, word, hash);
        if (first == nullptr) {
            return {};
        }
        const Row* end = first + 1;
        while (end != rows + RowCount && end->name.view() == word) {
            ++end;
        }
        return {first, end};
    }

private:
    struct Slot {
        uint16_t row_after = 0;  ///< The row's index plus one; zero in a free slot.
        uint16_t tag = 0;        ///< Hash bits that spare most misses a look at the row.
    };

    static constexpr size_t slot_count = std::bit_ceil(2 * RowCount);

    static constexpr uint16_t tag_of(uint32_t hash) {
        return static_cast<uint16_t>(hash >> 16U);
    }

    constexpr void insert(uint32_t hash, size_t row) {
        size_t at = hash % slot_count;
        while (slots_[at].row_after != 0) {
            at = (at + 1) % slot_count;
        }
        slots_[at] = {static_cast<uint16_t>(row + 1), tag_of(hash)};
    }

    Slot slots_[slot_count] = {};
};

}  // namespace sheen

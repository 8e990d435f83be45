#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/hash.h"

namespace sheen::spirv::assembly {

/// Remembers what the short names in a text were last found to mean. Assembly repeats few names very often, and this
/// finds them without a branch on their length, which hashing and comparing would take.
template <typename Meaning>
class RecentNames {
public:
    RecentNames(Arena& arena, std::string_view text)
        : entries_(arena.make_array<Entry>(entry_count).data()), text_end_(text.data() + text.size()) {}

    /// `name` lies in the text and has no zero byte. `look_up` gives its meaning, which must never change.
    template <typename LookUp>
    Meaning find(std::string_view name, LookUp look_up) {
        if (name.size() > longest || static_cast<size_t>(text_end_ - name.data()) < longest) {
            return look_up();
        }
        const uint64_t first = load_masked(name, 0);
        const uint64_t second = load_masked(name, 8);
        const uint64_t third = load_masked(name, 16);
        Entry& entry = entries_[((first + 3 * second + 5 * third) * 0x9E3779B97F4A7C15ULL) >> (64 - index_bits)];
        if (((entry.first ^ first) | (entry.second ^ second) | (entry.third ^ third)) != 0) {
            entry = {first, second, third, look_up()};
        }
        return entry.meaning;
    }

    const char* text_end() const {
        return text_end_;
    }

private:
    static constexpr size_t longest = 24;
    static constexpr unsigned index_bits = 9;
    static constexpr size_t entry_count = size_t{1} << index_bits;

    struct Entry {
        uint64_t first = 0;
        uint64_t second = 0;
        uint64_t third = 0;
        Meaning meaning = {};
    };

    Entry* entries_;
    const char* text_end_;
};

}  // namespace sheen::spirv::assembly

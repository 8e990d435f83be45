#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace sheen::ir {

/// Finds an id by the hash of what it names. What the ids name is stored elsewhere.
template <typename Key>
class InternTable {
public:
    /// Forgets every id, and leaves room for about as many.
    void clear() {
        make_empty(std::clamp(std::bit_ceil(4 * count_), first_size, large_size));
        count_ = 0;
    }

    /// The id with this hash for which `matches(id)` holds. If there is none, the one that `create()` returns is added.
    /// Neither may use the table.
    template <typename Matches, typename Create>
    Key intern(uint64_t full_hash, const Matches& matches, const Create& create) {
        if (2 * count_ >= slots_.size()) {
            grow();
        }
        const auto hash = static_cast<uint32_t>(full_hash);
        size_t at = home(hash);
        for (; slots_[at].key; at = after(at)) {
            if (slots_[at].hash == hash && matches(slots_[at].key)) {
                return slots_[at].key;
            }
        }
        slots_[at] = {hash, create()};
        ++count_;
        return slots_[at].key;
    }

private:
    struct Slot {
        uint32_t hash = UINT32_MAX;
        Key key;
    };

    static constexpr size_t first_size = 128;
    static constexpr size_t large_size = 8192;

    size_t home(uint32_t hash) const {
        return hash & (slots_.size() - 1);
    }

    size_t after(size_t at) const {
        return (at + 1) & (slots_.size() - 1);
    }

    void make_empty(size_t size) {
        slots_.resize(size);
        // An id that names nothing has all of its bits set.
        std::memset(static_cast<void*>(slots_.data()), 0xFF, size * sizeof(Slot));
    }

    [[gnu::noinline]] void grow() {
        spare_.assign(slots_.begin(), slots_.end());
        // While memory does not count, fewer steps move fewer ids.
        const size_t factor = spare_.size() < large_size ? 4 : 2;
        make_empty(spare_.empty() ? first_size : factor * spare_.size());
        for (const Slot& slot : spare_) {
            if (!slot.key) {
                continue;
            }
            size_t at = home(slot.hash);
            while (slots_[at].key) {
                at = after(at);
            }
            slots_[at] = slot;
        }
    }

    std::vector<Slot> slots_;
    std::vector<Slot> spare_;
    size_t count_ = 0;
};

}  // namespace sheen::ir

#pragma once

#include <algorithm>
#include <cstdint>

#include "base/arena_vector.h"
#include "base/optional_number.h"

namespace sheen {

/// The numbers from zero to `last`, and which of them are taken.
class Slots {
public:
    explicit Slots(uint32_t last) : last_(last) {}

    void take(Arena& arena, uint32_t first, uint64_t count) {
        const uint64_t end = std::min<uint64_t>(first + count, uint64_t{last_} + 1);
        while (taken_.size() < end) {
            taken_.push_back(arena, false);
        }
        for (uint32_t slot = first; slot < end; ++slot) {
            taken_[slot] = true;
        }
    }

    bool is_free(uint32_t first, uint64_t count) const {
        for (uint32_t slot = first; slot < taken_.size() && slot < first + count; ++slot) {
            if (taken_[slot]) {
                return false;
            }
        }
        return true;
    }

    /// Takes the first `count` free numbers in a row that follow those given out before.
    OptionalNumber take_next(Arena& arena, uint64_t count) {
        const OptionalNumber first = take_from(arena, next_, count);
        next_ = first ? static_cast<uint32_t>(*first + count) : next_;
        return first;
    }

    /// Takes the first `count` free numbers in a row from `first` on.
    OptionalNumber take_from(Arena& arena, uint32_t first, uint64_t count) {
        for (uint32_t slot = first; slot < taken_.size() && slot < first + count; ++slot) {
            first = taken_[slot] ? slot + 1 : first;
        }
        if (first + count > uint64_t{last_} + 1) {
            return {};
        }
        take(arena, first, count);
        return first;
    }

private:
    uint32_t last_;
    uint32_t next_ = 0;
    ArenaVector<bool> taken_;
};

}  // namespace sheen

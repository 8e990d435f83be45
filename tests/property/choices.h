#pragma once

#include <cstddef>
#include <cstdint>

#include "base/hash.h"

namespace sheen::test {

/// The decisions that one seed stands for. RapidCheck picks the seeds, and shrinks a failure by dropping some.
class Choices {
public:
    explicit Choices(uint64_t seed) : seed_(seed) {}

    uint64_t bits() {
        ++count_;
        return mix_hash(mix_hash(mix_hash(seed_, 1), count_), count_);
    }

    uint32_t below(size_t limit) {
        return static_cast<uint32_t>(bits() % limit);
    }

    template <typename Items>
    const auto& one_of(const Items& items) {
        return items[below(items.size())];
    }

private:
    uint64_t seed_;
    uint64_t count_ = 0;
};

}  // namespace sheen::test

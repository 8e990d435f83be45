#pragma once

#include <cassert>
#include <cstddef>
#include <span>

#include "base/arena.h"
#include "ir/ids.h"

namespace sheen::passes {

/// A list of ids that is made without a branch: an id is always written, and only counted if it belongs there.
class SieveList {
public:
    SieveList(Arena& arena, size_t capacity)
        : room_(static_cast<ir::ValueId*>(arena.allocate((capacity + 1) * sizeof(ir::ValueId))), capacity + 1) {}

    void add_if(bool belongs, ir::ValueId id) {
        assert(size_ < room_.size());
        room_[size_] = id;
        size_ += static_cast<size_t>(belongs);
    }

    void clear() {
        size_ = 0;
    }

    std::span<ir::ValueId> span() const {
        return room_.first(size_);
    }

private:
    std::span<ir::ValueId> room_;
    size_t size_ = 0;
};

}  // namespace sheen::passes

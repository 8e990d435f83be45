#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "base/arena.h"
#include "base/hash.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {

/// A value for any id, defined or not, in memory that the module's length bounds. It holds at most as many ids as the
/// module has instructions.
template <typename Value>
class IdMap {
public:
    IdMap(Arena& arena, const ModuleView& module)
        : arena_(arena),
          sparse_size_(std::bit_ceil(2 * module.instructions().size() + 1)),
          dense_(arena.make_array<Value>(std::min<size_t>(module.header().bound, module.words().size()))) {}

    /// The default value, if none was set.
    Value get(ResultId id) const {
        if (id < dense_.size()) {
            return dense_[id];
        }
        return sparse_.empty() ? Value() : slot(id).value;
    }

    void set(ResultId id, const Value& value) {
        if (id < dense_.size()) {
            dense_[id] = value;
            return;
        }
        if (sparse_.empty()) {
            sparse_ = arena_.make_array<Slot>(sparse_size_);
        }
        slot(id) = {id, value};
    }

private:
    struct Slot {
        ResultId id = 0;
        Value value = {};
    };

    Slot& slot(ResultId id) const {
        size_t at = mix_hash(0, id) & (sparse_size_ - 1);
        while (sparse_[at].id != 0 && sparse_[at].id != id) {
            at = (at + 1) & (sparse_size_ - 1);
        }
        return sparse_[at];
    }

    Arena& arena_;
    size_t sparse_size_;
    std::span<Value> dense_;
    std::span<Slot> sparse_;
};

}  // namespace sheen::spirv

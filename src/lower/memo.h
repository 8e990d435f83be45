#pragma once

#include <cstddef>
#include <span>

#include "base/arena.h"
#include "ir/ids.h"

namespace sheen::lower {

/// The values of shared nodes of the tree. Constants share their elements and arrays their lengths, so a tree that is
/// small in memory may be exponentially large when it is walked.
class Memo {
public:
    explicit Memo(Arena& arena) : arena_(arena) {}

    /// None if the node was not lowered as this type yet.
    ir::ValueId find(const void* node, ir::TypeId type) const;

    void add(const void* node, ir::TypeId type, ir::ValueId value);

private:
    struct Entry;

    Entry*& bucket_of(const void* node) const;
    void link(Entry* entry);
    void grow();

    Arena& arena_;
    std::span<Entry*> buckets_;
    size_t count_ = 0;
};

}  // namespace sheen::lower

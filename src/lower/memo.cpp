#include "lower/memo.h"

#include "base/hash.h"

namespace sheen::lower {

struct Memo::Entry {
    const void* node = nullptr;
    ir::TypeId type;
    ir::ValueId value;
    Entry* next = nullptr;  ///< In the same bucket.
};

ir::ValueId Memo::find(const void* node, ir::TypeId type) const {
    for (const Entry* entry = count_ == 0 ? nullptr : bucket_of(node); entry != nullptr; entry = entry->next) {
        if (entry->node == node && entry->type == type) {
            return entry->value;
        }
    }
    return {};
}

void Memo::add(const void* node, ir::TypeId type, ir::ValueId value) {
    if (count_ == buckets_.size()) {
        grow();
    }
    link(arena_.make(Entry{node, type, value}));
    ++count_;
}

Memo::Entry*& Memo::bucket_of(const void* node) const {
    return buckets_[mix_hash(0, reinterpret_cast<uintptr_t>(node)) & (buckets_.size() - 1)];
}

void Memo::link(Entry* entry) {
    Entry*& bucket = bucket_of(entry->node);
    entry->next = bucket;
    bucket = entry;
}

void Memo::grow() {
    constexpr size_t first_size = 16;
    const std::span<Entry*> smaller = buckets_;
    buckets_ = arena_.make_array<Entry*>(smaller.empty() ? first_size : 2 * smaller.size());
    for (Entry* entry : smaller) {
        while (entry != nullptr) {
            Entry* next = entry->next;
            link(entry);
            entry = next;
        }
    }
}

}  // namespace sheen::lower

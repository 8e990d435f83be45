#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/arena.h"

namespace sheen {

/// A growing array whose storage is an arena's, so that it can be a member of an object in that arena.
/// Growing leaves the old storage readable until the arena is reset.
template <typename T>
class ArenaVector {
public:
    void push_back(Arena& arena, const T& item) {
        if (size_ == capacity_) {
            reserve(arena, capacity_ == 0 ? 4 : 2 * size_t{capacity_});
        }
        new (items_ + size_) T(item);
        ++size_;
    }

    void reserve(Arena& arena, size_t capacity) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (capacity <= capacity_) {
            return;
        }
        void* larger = arena.allocate(sizeof(T[1]) * capacity);
        if (size_ != 0) {
            std::memcpy(larger, items_, sizeof(T[1]) * size_);
        }
        items_ = static_cast<T*>(larger);
        capacity_ = static_cast<uint32_t>(capacity);
    }

    /// Drops the items from `size` on.
    void truncate(size_t size) {
        assert(size <= size_);
        size_ = static_cast<uint32_t>(size);
    }

    void pop_back() {
        truncate(size_ - 1);
    }

    T& operator[](size_t index) const {
        assert(index < size_);
        return items_[index];
    }

    T& back() const {
        return (*this)[size_ - 1];
    }

    T* begin() const {
        return items_;
    }

    T* end() const {
        return items_ + size_;
    }

    uint32_t size() const {
        return size_;
    }

    bool empty() const {
        return size_ == 0;
    }

    std::span<T> span() const {
        return {items_, size_};
    }

private:
    T* items_ = nullptr;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
};

}  // namespace sheen

#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/supervisor.h"

#if defined(__SANITIZE_ADDRESS__)
#define SHEEN_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SHEEN_ADDRESS_SANITIZER 1
#endif
#endif

namespace sheen {

/// Bump allocation for objects that die together. Destructors never run, so the objects must not need them.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// Forgets every object and keeps the memory for the next ones.
    void reset();

    /// Thrown for an allocation that would pass the limit.
    struct Full : std::exception {};

    static constexpr size_t no_limit = SIZE_MAX;

    /// The limit is on `size`, holds until the next reset, and is looked at every 64 KiB or so.
    void set_limit(size_t limit) {
        limit_ = limit;
    }

    size_t limit() const {
        return limit_;
    }

    /// Throws `Full` unless so many more bytes are within the limit.
    void check_limit(size_t more) const;

    /// The bytes that were handed out since the last reset.
    size_t size() const;

    void set_supervisor(Supervisor* supervisor) {
        supervisor_ = supervisor;
    }

    /// Null outside a job of the API.
    Supervisor* supervisor() const {
        return supervisor_;
    }

    /// For whatever reads nested input, before it or a later phase recurses that deep.
    void note_depth(uint32_t depth) const {
        if (depth > Supervisor::shallow_depth && supervisor_ != nullptr) [[unlikely]] {
            supervisor_->demand_large_stack();
        }
    }

    void* allocate(size_t size) {
#ifndef SHEEN_ADDRESS_SANITIZER
        const size_t rounded = round_up(size);
        if (rounded <= static_cast<size_t>(end_ - next_)) {
            char* memory = next_;
            next_ += rounded;
            return memory;
        }
#endif
        return allocate_slowly(size);
    }

    /// A copy of `value` that lives in the arena.
    template <typename T>
    T* make(const T& value) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        return new (allocate(sizeof(T))) T(value);
    }

    /// `count` value-initialised objects.
    template <typename T>
    std::span<T> make_array(size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        T* items = static_cast<T*>(allocate(sizeof(T[1]) * count));
        for (size_t index = 0; index < count; ++index) {
            new (items + index) T();
        }
        return {items, count};
    }

    template <typename T>
    std::span<T> make_array(size_t count, const T& value) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        T* items = static_cast<T*>(allocate(sizeof(T[1]) * count));
        for (size_t index = 0; index < count; ++index) {
            new (items + index) T(value);
        }
        return {items, count};
    }

    template <typename T, size_t Extent>
    std::span<std::remove_const_t<T>> copy(std::span<T, Extent> items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
        if (items.empty()) {
            return {};
        }
        void* memory = allocate(items.size_bytes());
        std::memcpy(memory, items.data(), items.size_bytes());
        return {static_cast<std::remove_const_t<T>*>(memory), items.size()};
    }

    std::string_view copy(std::string_view text) {
        const std::span<char> characters = copy(std::span(text.data(), text.size()));
        return {characters.data(), characters.size()};
    }

private:
    struct Block;
    static constexpr size_t alignment = 8;

    static constexpr size_t round_up(size_t size) {
        return (size + alignment - 1) & ~(alignment - 1);
    }

    void* allocate_slowly(size_t size);
    void make_room(size_t size);
    void enter_block_with_room(size_t size);

    Block* first_ = nullptr;
    Block* current_ = nullptr;
    char* next_ = nullptr;
    char* end_ = nullptr;  ///< Of the part of the block that can be had before the supervisor is told.
    Supervisor* supervisor_ = nullptr;
    size_t earlier_size_ = 0;  ///< What the blocks before the current one handed out.
    size_t limit_ = no_limit;
};

}  // namespace sheen

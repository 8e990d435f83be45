#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "base/id.h"

namespace sheen {

/// An interned identifier. Ids are dense, so whatever is known about names is an array indexed by them.
using Name = Id<struct NameTag>;

/// Gives equal texts the same `Name`. It lives no longer than the contents of its arena.
class Interner {
public:
    explicit Interner(Arena& arena);

    /// `text` is not copied, and must outlive the interner.
    Name intern(std::string_view text);

    /// The same, but quicker. The `scan_padding` bytes from the start of `text` must be readable.
    Name intern_padded(std::string_view text);

    std::string_view text(Name name) const {
        const Entry& entry = entries_[name.index()];
        return {entry.text, entry.length};
    }

    /// The `hash_text` of the name, for looking it up in a `WordIndex`.
    uint32_t hash(Name name) const {
        return entries_[name.index()].hash;
    }

    uint32_t size() const {
        return entries_.size();
    }

private:
    /// The first 16 bytes of a text, with zeros past its end. That is all of most names, which are then hashed and
    /// compared without a branch on their length.
    struct Head {
        uint64_t low;
        uint64_t high;
    };

    struct Entry {
        Head head;
        const char* text;
        uint32_t length;
        uint32_t hash;
    };

    size_t first_slot(std::string_view text, Head head) const;
    Name find_or_add(std::string_view text, Head head);
    Name add(std::string_view text, Head head, size_t slot);
    void grow();

    Arena& arena_;
    ArenaVector<Entry> entries_;
    std::span<Name> slots_;
    unsigned unused_bits_;  ///< Of a 64-bit hash, which are not needed to choose a slot.
};

/// A value for each `Name`. A name that was never given one has the default value.
template <typename T>
class NameMap {
public:
    T get(Name name) const {
        return name.index() < values_.size() ? values_[name.index()] : T();
    }

    void set(Arena& arena, Name name, const T& value) {
        if (name.index() >= values_.size()) {
            grow(arena, name.index());
        }
        values_[name.index()] = value;
    }

private:
    void grow(Arena& arena, size_t index) {
        const std::span<T> larger = arena.make_array<T>(index < 128 ? 256 : 2 * index);
        for (size_t at = 0; at < values_.size(); ++at) {
            larger[at] = values_[at];
        }
        values_ = larger;
    }

    std::span<T> values_;
};

}  // namespace sheen

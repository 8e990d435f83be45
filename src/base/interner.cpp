#include "base/interner.h"

#include <bit>
#include <cstring>

#include "base/hash.h"

namespace sheen {
namespace {

constexpr size_t initial_slots = 1024;
constexpr size_t slots_per_name = 4;
constexpr size_t head_size = 16;

/// Up to eight bytes, without reading past them.
uint64_t load_part(const char* bytes, size_t size) {
    if (size >= 8) {
        return load_little_endian<uint64_t>(bytes);
    }
    if (size >= 4) {
        const uint64_t last = load_little_endian<uint32_t>(bytes + size - 4);
        return load_little_endian<uint32_t>(bytes) | (last << (8 * (size - 4)));
    }
    uint64_t part = 0;
    for (size_t index = 0; index < size; ++index) {
        part |= uint64_t{static_cast<uint8_t>(bytes[index])} << (8 * index);
    }
    return part;
}

}  // namespace

Interner::Interner(Arena& arena)
    : arena_(arena),
      slots_(arena.make_array<Name>(initial_slots)),
      unused_bits_(std::countl_zero(uint64_t{slots_.size() - 1})) {
    entries_.reserve(arena, initial_slots / slots_per_name);
}

inline size_t Interner::first_slot(std::string_view text, Head head) const {
    // Only the top bits of a product depend on every byte.
    const uint64_t rest = text.size() > head_size ? hash_text(text) : head.high;
    return (head.low * 0x9E3779B97F4A7C15ULL + rest * 0xC2B2AE3D27D4EB4FULL) >> unused_bits_;
}

inline Name Interner::find_or_add(std::string_view text, Head head) {
    size_t at = first_slot(text, head);
    for (; slots_[at]; at = (at + 1) & (slots_.size() - 1)) {
        const Entry& entry = entries_[slots_[at].index()];
        const uint64_t difference =
            (entry.head.low ^ head.low) | (entry.head.high ^ head.high) | (entry.length ^ text.size());
        if (difference == 0 && (text.size() <= head_size || std::memcmp(entry.text, text.data(), text.size()) == 0)) {
            return slots_[at];
        }
    }
    return add(text, head, at);
}

[[gnu::noinline]] Name Interner::intern(std::string_view text) {
    const uint64_t high = text.size() > 8 ? load_part(text.data() + 8, text.size() - 8) : 0;
    return find_or_add(text, {load_part(text.data(), text.size()), high});
}

Name Interner::intern_padded(std::string_view text) {
    if (text.size() > head_size) {
        return intern(text);
    }
    return find_or_add(text, {load_masked(text, 0), load_masked(text, 8)});
}

[[gnu::noinline]] Name Interner::add(std::string_view text, Head head, size_t slot) {
    const Name name(entries_.size());
    entries_.push_back(arena_, {head, text.data(), static_cast<uint32_t>(text.size()), hash_text(text)});
    slots_[slot] = name;
    if (slots_per_name * entries_.size() > slots_.size()) {
        grow();
    }
    return name;
}

void Interner::grow() {
    slots_ = arena_.make_array<Name>(2 * slots_.size());
    --unused_bits_;
    const size_t mask = slots_.size() - 1;
    for (uint32_t index = 0; index < entries_.size(); ++index) {
        size_t at = first_slot(text(Name(index)), entries_[index].head);
        while (slots_[at]) {
            at = (at + 1) & mask;
        }
        slots_[at] = Name(index);
    }
}

}  // namespace sheen

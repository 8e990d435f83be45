#include "base/interner.h"

#include "base/hash.h"

namespace sheen {
namespace {

constexpr size_t initial_slots = 512;

bool same_word(const char* left, const char* right) {
    return load_little_endian<uint32_t>(left) == load_little_endian<uint32_t>(right);
}

/// Names are short, so this is quicker than a call of `memcmp`.
bool same_bytes(const char* bytes, std::string_view text) {
    const size_t size = text.size();
    if (size < 4) {
        return size == 0 ||
               (bytes[0] == text[0] && bytes[size / 2] == text[size / 2] && bytes[size - 1] == text[size - 1]);
    }
    for (size_t at = 0; at + 4 < size; at += 4) {
        if (!same_word(bytes + at, text.data() + at)) {
            return false;
        }
    }
    return same_word(bytes + size - 4, text.data() + size - 4);
}

}  // namespace

Interner::Interner(Arena& arena) : arena_(arena), slots_(arena.make_array<Name>(initial_slots)) {
    entries_.reserve(arena, initial_slots / 2);
}

Name Interner::intern(std::string_view text) {
    const uint32_t hash = hash_text(text);
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    for (; slots_[at]; at = (at + 1) & mask) {
        const Entry& entry = entries_[slots_[at].index()];
        if (entry.hash == hash && entry.length == text.size() && same_bytes(entry.text, text)) {
            return slots_[at];
        }
    }
    const Name name(entries_.size());
    entries_.push_back(arena_, {text.data(), static_cast<uint32_t>(text.size()), hash});
    slots_[at] = name;
    if (2 * size_t{entries_.size()} > slots_.size()) {
        grow();
    }
    return name;
}

void Interner::grow() {
    slots_ = arena_.make_array<Name>(2 * slots_.size());
    const size_t mask = slots_.size() - 1;
    for (uint32_t index = 0; index < entries_.size(); ++index) {
        size_t at = entries_[index].hash & mask;
        while (slots_[at]) {
            at = (at + 1) & mask;
        }
        slots_[at] = Name(index);
    }
}

}  // namespace sheen

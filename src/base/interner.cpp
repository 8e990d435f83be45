#include "base/interner.h"

#include "base/hash.h"

namespace sheen {
namespace {

constexpr size_t initial_slots = 512;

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
        if (entry.hash == hash && std::string_view(entry.text, entry.length) == text) {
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

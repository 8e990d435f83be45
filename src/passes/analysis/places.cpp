#include "passes/analysis/places.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"

namespace sheen::passes {
namespace {

using ir::ValueId;

/// An index below this is the same number in every integer type that can hold it. Negative ones are out of bounds.
constexpr uint64_t index_limit = 1U << 31U;

void touch_place(Place& place, uint32_t time) {
    place.touched = time;
    for (const Place* part = &place; part->whole != nullptr; part = part->whole) {
        Place& whole = *part->whole;
        if (whole.latest.part != part) {
            whole.other_touched = whole.latest.time;
        }
        whole.latest = {part, time};
        if (!part->is_fixed) {
            whole.unfixed_touched = time;
        }
    }
}

/// Two elements of an array of buffers may be bound to the same memory.
bool points_to_descriptors(const ir::Module& module, const ir::Type& pointer, ir::TypeId pointee) {
    if (pointer.storage != spirv::StorageClass::StorageBuffer || module.types[pointee].kind != ir::TypeKind::Array) {
        return false;
    }
    const ir::Type& element = module.types[module.types.innermost_element(pointee)];
    return element.kind == ir::TypeKind::Struct && element.structure->role != ir::StructRole::Plain;
}

}  // namespace

Places::Places(const ir::Module& module, const PointerAnalysis& pointers, Arena& arena,
               std::span<const ValueId> leaders)
    : module_(module),
      pointers_(pointers),
      arena_(arena),
      leaders_(leaders),
      spaces_(arena.make_array<Place>(space_count)),
      by_pointer_(arena.make_array<Place*>(module.value_count())),
      buckets_(arena.make_array<Place*>(std::bit_ceil(module.value_count() / 4 + 1))) {
    for (Place& space : spaces_) {
        space.number = count_++;
    }
}

ValueId Places::leader_of(ValueId value) const {
    value = skip_aliases(module_, value);
    return value.index() < leaders_.size() && leaders_[value.index()] ? leaders_[value.index()] : value;
}

Place* Places::find(ValueId pointer) {
    chains_.truncate(0);
    for (; by_pointer_[pointer.index()] == nullptr && derives_pointer(module_[pointer].opcode);
         pointer = module_[pointer].operands[0].value()) {
        chains_.push_back(arena_, pointer);
    }
    if (by_pointer_[pointer.index()] == nullptr) {
        by_pointer_[pointer.index()] = find_root(pointer);
    }
    Place* place = by_pointer_[pointer.index()];
    for (; place != nullptr && !chains_.empty(); chains_.pop_back()) {
        place = follow_chain(place, chains_.back());
        by_pointer_[chains_.back().index()] = place;
    }
    return place;
}

Place* Places::find_root(ValueId root) {
    const Origin origin = pointers_.origin_of(root);
    if (!origin.is_traced) {
        return nullptr;
    }
    return find_part(&spaces_[static_cast<size_t>(origin.space)], leader_of(root).index(), !origin.may_overlap);
}

Place* Places::follow_chain(Place* base, ValueId chain) {
    const ir::Operands operands = module_[chain].operands;
    const ir::Type& pointer = module_.type_of(operands[0].value());
    ir::TypeId type = pointer.element;
    for (const ir::Operand& operand : operands.subspan(1)) {
        const ValueId index = leader_of(operand.value());
        const bool is_constant =
            module_[index].opcode == ir::Native::Constant && module_.scalar(index).bits < index_limit;
        const auto number = static_cast<uint32_t>(is_constant ? module_.scalar(index).bits : 0);
        const bool is_fixed = is_constant && !points_to_descriptors(module_, pointer, type);
        base = find_part(base, is_fixed ? number : index.index(), is_fixed);
        type = module_.types.part(type, number);
    }
    return base;
}

Place* Places::find_part(Place* whole, uint32_t key, bool is_fixed) {
    Place*& bucket = buckets_[mix_hash(0, (uint64_t{whole->number} << 32U) | key) & (buckets_.size() - 1)];
    for (Place* part = bucket; part != nullptr; part = part->next_in_bucket) {
        if (part->whole == whole && part->key == key && part->is_fixed == is_fixed) {
            return part;
        }
    }
    bucket = arena_.make(
        Place{.whole = whole, .key = key, .is_fixed = is_fixed, .number = count_++, .next_in_bucket = bucket});
    return bucket;
}

void Places::touch_operand(ValueId access, ValueId pointer, uint32_t time) {
    if (Place* place = find(pointer)) {
        touch_place(is_plain_access(module_[access].opcode) ? *place : root_place(*place), time);
    } else {
        touch(writable_spaces, time);
    }
}

void Places::touch(Spaces spaces, uint32_t time) {
    for (; !spaces.empty(); spaces.remove(spaces.first())) {
        spaces_[static_cast<size_t>(spaces.first())].touched = time;
    }
}

uint32_t Places::last_touch(const Place& place) {
    uint32_t time = std::max(place.touched, place.latest.time);
    for (const Place* part = &place; part->whole != nullptr; part = part->whole) {
        const Place& whole = *part->whole;
        const uint32_t of_others = whole.latest.part == part ? whole.other_touched : whole.latest.time;
        time = std::max({time, whole.touched, part->is_fixed ? whole.unfixed_touched : of_others});
    }
    return time;
}

bool contains(const Place& outer, const Place& inner) {
    const Place* place = &inner;
    while (place != nullptr && place != &outer) {
        place = place->whole;
    }
    return place != nullptr;
}

Place& root_place(Place& place) {
    Place* root = &place;
    while (root->whole->whole != nullptr) {
        root = root->whole;
    }
    return *root;
}

}  // namespace sheen::passes

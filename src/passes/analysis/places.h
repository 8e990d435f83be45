#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "passes/analysis/effects.h"

namespace sheen::passes {

/// A piece of memory. The places form a tree for each space: below it are its roots, and below those their parts.
struct Place {
    struct Touch {
        const Place* part = nullptr;
        uint32_t time = 0;
    };

    Place* whole = nullptr;  ///< Null for a space.
    uint32_t key = 0;        ///< A constant index, or else the value that is the root or the index.
    bool is_fixed = false;   ///< It overlaps no other fixed part of its whole.
    uint32_t number = 0;     ///< Counts the places from zero.

    uint32_t touched = 0;          ///< The last time that all of it was touched.
    Touch latest;                  ///< The last touch of a part.
    uint32_t other_touched = 0;    ///< The last touch of another part than that.
    uint32_t unfixed_touched = 0;  ///< The last touch of a part that is not fixed.
    Place* next_in_bucket = nullptr;
};

/// Tells when memory was last touched, for a pass that goes through the code in the order of the text and counts the
/// time from 1. Each question takes time in proportion to the depth of a type. Pointers must be older than the object.
class Places {
public:
    /// `leaders` is empty, or names for some values an earlier one that is known to be equal.
    Places(const ir::Module& module, const PointerAnalysis& pointers, Arena& arena,
           std::span<const ir::ValueId> leaders = {});

    /// Null if the pointer may lead into any space. Pointers that have one place are equal, as long as no loop starts
    /// another round between them.
    Place* find(ir::ValueId pointer);

    /// Notes a touch of what `access` reaches through one of its pointers.
    void touch_operand(ir::ValueId access, ir::ValueId pointer, uint32_t time);
    void touch(Spaces spaces, uint32_t time);

    /// The last time that anything was touched that may overlap it, or 0.
    static uint32_t last_touch(const Place& place);

    uint32_t last_touch(Space space) const {
        return last_touch(spaces_[static_cast<size_t>(space)]);
    }

private:
    Place* find_root(ir::ValueId root);
    Place* follow_chain(Place* base, ir::ValueId chain);
    Place* find_part(Place* whole, uint32_t key, bool is_fixed);
    ir::ValueId leader_of(ir::ValueId value) const;

    const ir::Module& module_;
    const PointerAnalysis& pointers_;
    Arena& arena_;
    std::span<const ir::ValueId> leaders_;
    std::span<Place> spaces_;
    std::span<Place*> by_pointer_;
    std::span<Place*> buckets_;
    ArenaVector<ir::ValueId> chains_;
    uint32_t count_ = 0;
};

/// Whether `inner` is `outer` or a part of it.
bool contains(const Place& outer, const Place& inner);

/// The place of the variable, the parameter or the address that a place lies in. It must not be a space.
Place& root_place(Place& place);

}  // namespace sheen::passes

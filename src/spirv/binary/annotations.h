#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {

constexpr uint32_t no_member = UINT32_MAX;

/// One decoration on an id or on a member of a struct.
struct AppliedDecoration {
    const Instruction* source = nullptr;  ///< The `OpDecorate` or its kin; for a group's, the one on the group.
    Decoration decoration = {};
    uint32_t member = no_member;
    uint32_t first_parameter = 0;  ///< A word of `source`.
    ResultId target = 0;

    /// Zero if there is none.
    uint32_t parameter(size_t index = 0) const {
        return source->word(first_parameter + index);
    }
};

/// The names and the decorations of a module's ids, with decoration groups applied. Those of undefined ids are left
/// out.
class Annotations {
public:
    /// Groups can multiply decorations beyond any bound, and a search reads all those of an id or a member. Past a
    /// limit, some are left out. This completes "the module has ...".
    static constexpr const char* limits =
        "more than 4096 decorations on one id or member, or more than 4194304 through groups";

    Annotations(Arena& arena, const ModuleView& module);

    bool is_complete() const {
        return is_complete_;
    }

    /// Whether a name or a decoration is on an undefined id. A group that is applied to one may count as well.
    bool has_undefined_target() const {
        return has_undefined_target_;
    }

    /// What `all` gives for each id, one run after another.
    std::span<const AppliedDecoration> everything() const {
        return {decorations_, decoration_count_};
    }

    /// Everything on the id: its members' decorations by rising member, then its own. Equals keep the module's order.
    std::span<const AppliedDecoration> all(ResultId id) const {
        return all_on(target_of(id));
    }

    /// Those on the id itself, or on one of its members.
    std::span<const AppliedDecoration> on(ResultId id, uint32_t member = no_member) const {
        return on(target_of(id), member);
    }

    /// The first such decoration, or null.
    const AppliedDecoration* find(ResultId id, Decoration decoration, uint32_t member = no_member) const;

    bool has(ResultId id, Decoration decoration, uint32_t member = no_member) const {
        return find(id, decoration, member) != nullptr;
    }

    /// False only if nothing in the module has the decoration.
    bool may_be_used(Decoration decoration) const {
        return (filter_ & filter_bit(decoration)) != 0;
    }

    /// From the first `OpName` or `OpMemberName`. Empty if there is none.
    std::string_view name(ResultId id, uint32_t member = no_member) const;

private:
    friend class AnnotationsReader;

    struct Run {
        uint32_t first = 0;
        uint32_t count = 0;
    };

    /// A target's own decorations lie just after those of its members.
    enum RunKind : uint8_t { OfMembers, Own, MemberNames, RunKinds };

    /// An id that has a decoration, or names for its members.
    struct Target {
        uint64_t filter = 0;  ///< The `filter_bit`s of all its decorations. Most searches end here.
        Run runs[RunKinds];
    };

    std::span<const AppliedDecoration> items_of(const Target& target, RunKind kind) const {
        return {decorations_ + target.runs[kind].first, target.runs[kind].count};
    }

    std::span<const AppliedDecoration> all_on(const Target& target) const {
        return {decorations_ + target.runs[OfMembers].first, target.runs[OfMembers].count + target.runs[Own].count};
    }

    static uint64_t filter_bit(Decoration decoration) {
        return uint64_t{1} << (static_cast<uint32_t>(decoration) % 64);
    }

    const Target& target_of(ResultId id) const {
        return targets_[places_[module_.key_of(id)]];
    }

    std::span<const AppliedDecoration> on(const Target& target, uint32_t member) const {
        return member == no_member ? items_of(target, Own) : of_member(items_of(target, OfMembers), member);
    }

    /// `items` rise by member.
    static std::span<const AppliedDecoration> of_member(std::span<const AppliedDecoration> items, uint32_t member);

    const ModuleView& module_;
    std::span<uint32_t> places_;           ///< In `targets_`, by the id's key.
    ArenaVector<Target> targets_;          ///< The first is empty, and stands for all other ids.
    std::span<const Instruction*> names_;  ///< By the id's key.
    /// The names of members follow the decorations. Only their `source` and `member` count.
    const AppliedDecoration* decorations_ = nullptr;
    uint32_t decoration_count_ = 0;
    uint64_t filter_ = 0;
    bool is_complete_ = true;
    bool has_undefined_target_ = false;
};

}  // namespace sheen::spirv

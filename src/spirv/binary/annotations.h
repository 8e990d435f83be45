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

    /// Zero if there is none.
    uint32_t parameter(size_t index = 0) const {
        return source->word(first_parameter + index);
    }
};

/// The names and the decorations of a module's ids, with decoration groups applied. Those of undefined ids are left
/// out.
class Annotations {
public:
    /// Groups can multiply decorations beyond any bound, and a search reads all those of an id or a member. If they
    /// pass a limit, no group is applied. This completes "the groups apply ...".
    static constexpr const char* group_limits = "more than 4194304 decorations, or more than 256 to one id or member";

    Annotations(Arena& arena, const ModuleView& module);

    bool is_complete() const {
        return is_complete_;
    }

    /// Everything on the id: its members' decorations by rising member, then its own. Equals keep the module's order.
    std::span<const AppliedDecoration> all(ResultId id) const {
        const Target& target = target_of(id);
        return {decorations_ + target.of_members.first, target.of_members.count + target.own.count};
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

    /// An id that has a name or a decoration.
    struct Target {
        uint64_t filter = 0;  ///< The `filter_bit`s of all its decorations. Most searches end here.
        const Instruction* name = nullptr;
        Run of_members;  ///< In `decorations_`, just before `own`.
        Run own;
        Run member_names;
    };

    static uint64_t filter_bit(Decoration decoration) {
        return uint64_t{1} << (static_cast<uint32_t>(decoration) % 64);
    }

    const Target& target_of(ResultId id) const {
        return targets_[places_[module_.key_of(id)]];
    }

    std::span<const AppliedDecoration> on(const Target& target, uint32_t member) const {
        if (member == no_member) {
            return {decorations_ + target.own.first, target.own.count};
        }
        return of_member({decorations_ + target.of_members.first, target.of_members.count}, member);
    }

    /// `items` rise by member.
    static std::span<const AppliedDecoration> of_member(std::span<const AppliedDecoration> items, uint32_t member);

    const ModuleView& module_;
    std::span<uint32_t> places_;   ///< In `targets_`, by the id's key.
    ArenaVector<Target> targets_;  ///< The first is empty, and stands for all other ids.
    const AppliedDecoration* decorations_ = nullptr;
    const AppliedDecoration* member_names_ = nullptr;  ///< Only their `source` and `member` count.
    uint64_t filter_ = 0;
    bool is_complete_ = true;
};

}  // namespace sheen::spirv

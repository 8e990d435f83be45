#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "spirv/binary/grouped.h"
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
        const Instruction& definition = module_.definition(id);
        return definition ? decorations_[definition.index] : std::span<AppliedDecoration>();
    }

    /// Those on the id itself, or on one of its members.
    std::span<const AppliedDecoration> on(ResultId id, uint32_t member = no_member) const;

    /// The first such decoration, or null.
    const AppliedDecoration* find(ResultId id, Decoration decoration, uint32_t member = no_member) const;

    bool has(ResultId id, Decoration decoration, uint32_t member = no_member) const {
        return find(id, decoration, member) != nullptr;
    }

    /// From the first `OpName` or `OpMemberName`. Empty if there is none.
    std::string_view name(ResultId id, uint32_t member = no_member) const;

private:
    struct AppliedName {
        const Instruction* source = nullptr;
        uint32_t member = no_member;
    };

    const ModuleView& module_;
    Grouped<AppliedDecoration> decorations_;
    Grouped<AppliedName> names_;
    bool is_complete_ = true;
};

}  // namespace sheen::spirv

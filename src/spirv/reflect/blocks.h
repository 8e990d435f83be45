#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "sheen/reflection.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/types.h"

namespace sheen::spirv::reflect {

/// Where the last of them ends.
uint64_t end_of(std::span<const reflection::Member> members);

/// Lays out what lies in memory. Each variable gets a tree of members of its own, since their use differs.
class Blocks {
public:
    Blocks(Context& context, Types& types);

    /// The whole of a variable, as a member without a name. `type` may be an array of descriptors.
    reflection::Member& lay_out(const Instruction& type);

    /// The same of what a pointer type leads to, which all pointers of that type share.
    reflection::Member& referent(const Instruction& pointer);

    /// Lays out every referent that is still missing. They are in the order of `Type::reference`.
    std::span<reflection::Member* const> all_referents();

private:
    /// These two return whether specialization can change the size.
    bool fill_members(reflection::Member& parent, uint32_t depth);
    bool fill_member(reflection::Member& member, const Instruction& structure, uint32_t index, uint32_t depth);

    bool measure(reflection::Member& member);
    void warn_of_overlaps(const Instruction& structure, std::span<const reflection::Member> members,
                          std::span<const uint32_t> specialized);
    void lay_out_referents(size_t count);

    Context& context_;
    Types& types_;
    ArenaVector<reflection::Member*> referents_;
    std::span<bool> is_checked_for_overlaps_;  ///< By instruction.
};

}  // namespace sheen::spirv::reflect

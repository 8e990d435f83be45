#include "lower/shared_blocks.h"

#include <algorithm>

namespace sheen::lower {
namespace {

using spirv::Capability;

void require_narrow_access(ir::Module& module, const front::Type* type, std::span<bool> seen_structs) {
    type = front::innermost_element(type);
    if (type->is_struct() && !seen_structs[type->structure->index]) {
        seen_structs[type->structure->index] = true;
        for (const front::Member& member : type->structure->members) {
            require_narrow_access(module, member.type, seen_structs);
        }
    } else if (type->has_components() && bit_width(type->scalar) == 8) {
        module.require(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR);
    } else if (type->has_components() && bit_width(type->scalar) == 16) {
        module.require(Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
    }
}

}  // namespace

void describe_shared_block(Context& context, const front::Variable& block, DecorationList& decorations) {
    context.module.require(Capability::WorkgroupMemoryExplicitLayoutKHR);
    require_narrow_access(context.module, block.type, context.arena.make_array<bool>(context.unit.struct_count));
    const auto is_other_block = [&](const front::Variable* other) {
        return other != &block && other->qualifiers.storage == front::Storage::Shared;
    };
    if (std::any_of(context.unit.globals.begin(), context.unit.globals.end(), is_other_block)) {
        decorations.add(spirv::Decoration::Aliased);
    }
}

}  // namespace sheen::lower

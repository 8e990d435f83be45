#include "write/text/specialization.h"

#include <tuple>

#include "base/arena_vector.h"
#include "base/sort.h"
#include "passes/legalize/global_variables.h"

namespace sheen::write::text {

using ir::ValueId;

std::span<const Specialization> list_specializations(const ir::Module& module, Arena& arena) {
    ArenaVector<Specialization> found;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == ir::Native::SpecializationConstant) {
            const OptionalNumber number = passes::decoration_number(module, id, spirv::Decoration::SpecId);
            found.push_back(arena, {number ? *number : UINT64_MAX - id.index(), id});
        }
    }
    sort_by(found, [&](const Specialization& each) {
        return std::tuple(each.id, passes::declared_name(module, each.constant).empty(), each.constant.index());
    });
    return found.span();
}

ir::ValueId find_workgroup_size(const ir::Module& module) {
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        const OptionalNumber builtin = passes::decoration_value(module.declaration(id), spirv::Decoration::BuiltIn);
        if (module[id].opcode == spirv::Op::CompositeConstruct &&
            (builtin == static_cast<uint32_t>(spirv::BuiltIn::WorkgroupSize) ||
             passes::declared_name(module, id) == "gl_WorkGroupSize")) {
            return id;
        }
    }
    return {};
}

}  // namespace sheen::write::text

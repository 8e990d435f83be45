#include "front/tree/unit.h"

namespace sheen::front {

Variable* Unit::make_variable(Arena& arena, const Identifier& name, const Type* type, const Qualifiers& qualifiers) {
    Variable* variable = arena.make(Variable{.name = name, .type = type, .qualifiers = qualifiers});
    variable->index = variable_count;
    ++variable_count;
    return variable;
}

const Type* Unit::make_struct(Arena& arena, const Identifier& name, std::span<Member> members, bool is_block) {
    Struct* structure = arena.make(Struct{.name = name, .is_block = is_block, .members = members});
    structure->index = struct_count;
    ++struct_count;
    for (const Member& member : members) {
        const uint32_t depth = nesting_depth(member.type) + 1;
        structure->depth = depth > structure->depth ? depth : structure->depth;
        structure->scalar_count += scalar_count(member.type);
        structure->contents |= contents_of(member.type);
    }
    return arena.make(Type{.kind = TypeKind::Struct, .structure = structure});
}

}  // namespace sheen::front

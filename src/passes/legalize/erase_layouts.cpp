#include "passes/legalize/erase_layouts.h"

#include <algorithm>

#include "base/hash.h"
#include "passes/legalize/expand_aggregates.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::ValueId;

bool is_relaxed(const ir::Member& member) {
    return has_decoration(&member.declaration, spirv::Decoration::RelaxedPrecision);
}

bool are_alike(const ir::Member& left, const ir::Member& right) {
    return left.type == right.type && left.declaration.name == right.declaration.name &&
           is_relaxed(left) == is_relaxed(right);
}

TypeId bare_struct(ir::Module& module, ir::InternTable<TypeId>& known, const ir::Struct& structure,
                   std::span<const TypeId> replacements) {
    const std::span<ir::Member> members = module.arena.make_array<ir::Member>(structure.members.size());
    uint64_t hash = hash_text(structure.name);
    const bool is_block = structure.role == ir::StructRole::Block || structure.role == ir::StructRole::BufferBlock;
    for (size_t index = 0; index < members.size(); ++index) {
        const ir::Member& member = structure.members[index];
        members[index] = {member.declaration, replacements[member.type.index()],
                          is_block ? member.offset : OptionalNumber()};
        hash = mix_hash(hash, members[index].type.index() + (uint64_t{hash_text(member.declaration.name)} << 32U));
    }
    const auto add = [&] {
        return module.types.structure(module.arena.make(ir::Struct{structure.name, members, structure.role}));
    };
    const auto matches = [&](TypeId id) {
        const ir::Struct& other = *module.types[id].structure;
        return other.name == structure.name && other.role == structure.role &&
               std::equal(members.begin(), members.end(), other.members.begin(), other.members.end(), are_alike);
    };
    return !is_block ? known.intern(hash, matches, add) : add();
}

/// Returns whether a copy is left that converts something.
bool remove_copies(ir::Module& module) {
    bool has_conversion = false;
    const uint32_t count = module.value_count();
    for (uint32_t index = 0; index < count; ++index) {
        const ValueId id(index);
        const ir::Instruction copy = module[id];
        if (!copy.block || (copy.opcode != Native::Relayout && copy.opcode != spirv::Op::CopyLogical)) {
            continue;
        }
        ValueId result = copy.operands[0].value();
        if (module[result].type != copy.type) {
            result = module.add(Native::Relayout, copy.type, copy.operands, module.span(id));
            module.insert(result, copy.block, id);
            has_conversion = true;
        }
        module.replace(id, result);
    }
    return has_conversion;
}

}  // namespace

void erase_layouts(ir::Module& module) {
    ir::Types& types = module.types;
    ir::InternTable<TypeId> structs;
    const std::span<TypeId> replacements = module.arena.make_array<TypeId>(types.size());
    for (uint32_t index = 0; index < replacements.size(); ++index) {
        const ir::Type& type = types[TypeId(index)];
        if (type.kind == ir::TypeKind::Struct) {
            replacements[index] = bare_struct(module, structs, *type.structure, replacements);
        } else if (type.kind == ir::TypeKind::Array) {
            replacements[index] = types.array(replacements[type.element.index()], type.length);
        } else {
            replacements[index] = with_replaced_element(types, TypeId(index), replacements);
        }
    }
    retype(module, replacements);
    if (module.may_have({Native::Relayout, spirv::Op::CopyLogical}) && remove_copies(module)) {
        expand_aggregates(module, false);
    }
}

}  // namespace sheen::passes

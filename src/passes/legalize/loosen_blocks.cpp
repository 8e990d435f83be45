#include "passes/legalize/loosen_blocks.h"

#include "passes/legalize/rewriting.h"
#include "passes/legalize/split_variables.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;

TypeId as_plain_struct(ir::Module& module, TypeId block) {
    ir::Struct plain = *module.types[block].structure;
    plain.role = ir::StructRole::Plain;
    return module.types.structure(module.arena.make(plain));
}

}  // namespace

void loosen_blocks(ir::Module& module, spirv::StorageClass storage) {
    ir::Types& types = module.types;
    std::span<TypeId> replacements;
    ArenaVector<ValueId> anonymous;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (!is_global_variable(module, id, storage)) {
            continue;
        }
        if (replacements.empty()) {
            replacements = module.arena.make_array<TypeId>(types.size());
        }
        const TypeId block = innermost_content(module, id);
        replacements[block.index()] = as_plain_struct(module, block);
        module.declare(id, declared_name(module, id));
        if (declared_name(module, id).empty() && module.type_of(id).element == block) {
            anonymous.push_back(module.arena, id);
        }
    }
    if (replacements.empty()) {
        return;
    }
    for (uint32_t index = 0; index < replacements.size(); ++index) {
        const ir::Type type = types[TypeId(index)];
        if (type.kind == ir::TypeKind::Pointer && type.storage == storage) {
            replacements[index] =
                types.pointer(spirv::StorageClass::UniformConstant, replacements[type.element.index()]);
        } else if (!replacements[index]) {
            replacements[index] = with_replaced_element(types, TypeId(index), replacements);
        }
    }
    retype(module, replacements);
    split_variables(module, anonymous.span());
}

}  // namespace sheen::passes

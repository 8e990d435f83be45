#include "passes/legalize/flatten_varyings.h"

#include "passes/legalize/rewriting.h"
#include "passes/legalize/split_variables.h"

namespace sheen::passes {
namespace {

using ir::ValueId;

/// Splits one level, and returns whether there was anything to split.
bool flatten_once(ir::Module& module, Flattening flattening) {
    ArenaVector<ValueId> variables;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        const bool is_varying = is_global_variable(module, id, spirv::StorageClass::Input) ||
                                is_global_variable(module, id, spirv::StorageClass::Output);
        const ir::Struct* structure = is_varying ? module.types[module.type_of(id).element].structure : nullptr;
        if (structure == nullptr || is_builtin_block(*structure)) {
            continue;
        }
        if (structure->role != ir::StructRole::Plain) {
            rename(module, id, structure->name);
        } else if (flattening != Flattening::BlocksAndStructs) {
            continue;
        }
        variables.push_back(module.arena, id);
    }
    split_variables(module, variables.span());
    return !variables.empty();
}

}  // namespace

void flatten_varyings(ir::Module& module, Flattening flattening) {
    bool may_have_more = true;
    while (may_have_more) {
        may_have_more = flatten_once(module, flattening) && flattening == Flattening::BlocksAndStructs;
    }
}

}  // namespace sheen::passes

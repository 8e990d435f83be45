// Removes the private and shared variables and the resources that no code uses. The writers leave out the types and the
// constants that only those needed. Inputs, outputs and specialization constants stay: a pipeline refers to them.

#include "passes/analysis/uses.h"
#include "passes/legalize/global_variables.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::StorageClass;

bool may_go(const ir::Module& module, ValueId id, const OptimizeOptions& options) {
    if (module[id].opcode != ir::Native::Variable) {
        return false;
    }
    switch (module.type_of(id).storage) {
        case StorageClass::Private:
        case StorageClass::Workgroup:
            return !options.keeps_variables;
        case StorageClass::UniformConstant:
        case StorageClass::Uniform:
        case StorageClass::StorageBuffer:
        case StorageClass::PushConstant:
        case StorageClass::AtomicCounter:
            return !options.keeps_bindings;
        default:
            return false;
    }
}

/// Initialising one block of shared memory initialises those that overlay it.
bool has_lasting_initializer(const ir::Module& module, ValueId id) {
    return module.type_of(id).storage == StorageClass::Workgroup && !module[id].operands.empty();
}

void count_decoration_uses(const ir::Module& module, std::span<uint32_t> uses) {
    for (const ir::InlineDecoration& decoration : module.inline_decorations) {
        for (const ir::Operand& operand : decoration.operands) {
            if (operand.is_value()) {
                ++uses[operand.word];
            }
        }
    }
}

}  // namespace

bool remove_unused_globals(ir::Module& module, OptimizeContext& context) {
    const std::span<uint32_t> uses = count_uses(module, context.scratch);
    count_decoration_uses(module, uses);
    bool has_changed = false;
    for (ValueId id = module[module.globals].first; id;) {
        const ValueId next = module[id].next;
        if (uses[id.index()] == 0 && may_go(module, id, context.options) && !has_lasting_initializer(module, id)) {
            module.remove(id);
            has_changed = true;
        }
        id = next;
    }
    if (has_changed) {
        unlist_removed_variables(module);
    }
    return has_changed;
}

}  // namespace sheen::passes

#include "passes/legalize/remove_names.h"

#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

void remove_name(ir::Module& module, ir::ValueId id) {
    if (module.declaration(id) == nullptr) {
        return;
    }
    if (module.declaration(id)->decorations.empty()) {
        module[id].declaration = {};
    } else {
        rename(module, id, {});
    }
}

}  // namespace

void remove_local_names(ir::Module& module) {
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::BlockId block = module[ir::ValueId(index)].block;
        if (block && block != module.globals) {
            remove_name(module, ir::ValueId(index));
        }
    }
}

void remove_inner_names(ir::Module& module) {
    remove_local_names(module);
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (is_global_variable(module, id, spirv::StorageClass::Private) ||
            is_global_variable(module, id, spirv::StorageClass::Workgroup)) {
            remove_name(module, id);
        }
    }
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        module[ir::FunctionId(index)].name = {};
    }
}

}  // namespace sheen::passes

// Makes a local variable of each private one that only an entry point's own code uses, so that it can be promoted.

#include "passes/analysis/variable_accesses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "passes/optimize/context.h"
#include "passes/optimize/jump_edits.h"

namespace sheen::passes {
namespace {

using ir::ValueId;

bool has_private_variables(const ir::Module& module) {
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == ir::Native::Variable && module.type_of(id).storage == spirv::StorageClass::Private) {
            return true;
        }
    }
    return false;
}

void point_into_function(ir::Module& module, ValueId pointer) {
    module[pointer].type = module.types.pointer(spirv::StorageClass::Function, pointee_of(module, pointer));
}

void localize(ir::Module& module, const VariableAccesses& variable, bool is_for_text) {
    const ValueId id = variable.variable;
    const ir::Function function = module[variable.function];
    module.remove(id);
    module.insert(id, function.variables);
    point_into_function(module, id);
    for (const ValueId chain : variable.chains) {
        point_into_function(module, chain);
    }
    if (is_for_text && !module[id].operands.empty()) {
        ir::Builder builder(module);
        builder.position = {function.body, skip_receivers(module, module[function.body].first)};
        builder.span = module.span(id);
        builder.store(id, module[id].operands[0].value());
        module[id].operands = {};
    }
}

}  // namespace

bool localize_variables(ir::Module& module, OptimizeContext& context) {
    if (context.options.keeps_variables || !has_private_variables(module)) {
        return false;
    }
    // Nothing may call an entry point, so it runs just once.
    const std::span<bool> is_entry = context.scratch.make_array<bool>(module.function_count());
    for (const ir::EntryPoint& entry_point : module.entry_points) {
        is_entry[entry_point.function.index()] = true;
    }
    const std::span<const TypeSummary> types = summarize_types(module, context.scratch);
    bool has_changed = false;
    for (const VariableAccesses& variable : find_variable_accesses(module, context.scratch)) {
        if (module[variable.variable].block != module.globals || variable.escapes || variable.is_shared ||
            !variable.function || !is_entry[variable.function.index()]) {
            continue;
        }
        // Text gains nothing by a local array, and would have to fill it.
        const TypeSummary& type = types[pointee_of(module, variable.variable).index()];
        if (type.is_plain && !(context.options.is_for_text && type.has_array)) {
            localize(module, variable, context.options.is_for_text);
            has_changed = true;
        }
    }
    if (has_changed) {
        unlist_removed_variables(module);
    }
    return has_changed;
}

}  // namespace sheen::passes

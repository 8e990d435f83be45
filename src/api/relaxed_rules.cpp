#include "api/relaxed_rules.h"

#include "front/interface/layout_table.h"
#include "passes/legalize/assign_bindings.h"
#include "passes/legalize/bind_resource_parameters.h"
#include "passes/legalize/buffer_atomic_counters.h"
#include "passes/legalize/gather_uniforms.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/split_descriptors.h"

namespace sheen::api {
namespace {

using spirv::BuiltIn;
using spirv::Decoration;
using spirv::StorageClass;

constexpr diag::Warning uniform_initializer_ignored{
    "uniform-initializer-ignored", "'{}' becomes a member of a buffer, so its initializer has no effect"};

void drop_initializers(ir::Module& module, diag::Diagnostics& diagnostics) {
    for (const ir::ValueId variable : passes::globals_in(module, StorageClass::UniformConstant)) {
        if (!module[variable].operands.empty()) {
            diagnostics.report(uniform_initializer_ignored, module.span(variable),
                               passes::declared_name(module, variable));
            module[variable].operands = {};
        }
    }
}

/// OpenGL's name is only another word for Vulkan's built-in here.
void rename_builtin(ir::Module& module, BuiltIn from, BuiltIn to) {
    const ir::ValueId old = passes::find_builtin(module, StorageClass::Input, from).variable;
    if (!old || passes::execution_model_of(module) != spirv::ExecutionModel::Vertex) {
        return;
    }
    const ir::ValueId other = passes::find_builtin(module, StorageClass::Input, to).variable;
    if (!other) {
        passes::set_decoration(module, old, Decoration::BuiltIn, static_cast<uint32_t>(to));
        return;
    }
    for (const passes::PointerUse& use : passes::find_pointer_uses(module, {&old, 1})) {
        module[use.user].operands[use.operand] = other;
    }
    passes::remove_variables(module, {&old, 1});
}

void place_block(const BackEndStage& stage, ir::ValueId block, uint32_t set, OptionalNumber binding) {
    ir::Module& module = stage.module;
    passes::set_decoration(module, block, Decoration::DescriptorSet, set);
    if (!binding) {
        passes::remove_decoration(module, block, Decoration::Binding);
        return;
    }
    const uint64_t shifted = uint64_t{*binding} + binding_base(stage, block, set);
    if (shifted > front::last_binding) {
        stage.job.diagnostics.report(passes::out_of_bindings, module.span(block), passes::linking_name(module, block));
    } else {
        passes::set_decoration(module, block, Decoration::Binding, static_cast<uint32_t>(shifted));
    }
}

}  // namespace

void apply_relaxed_rules(std::span<ir::Module* const> stages, const RelaxedRules& rules,
                         diag::Diagnostics& diagnostics) {
    for (ir::Module* module : stages) {
        rename_builtin(*module, BuiltIn::VertexId, BuiltIn::VertexIndex);
        rename_builtin(*module, BuiltIn::InstanceId, BuiltIn::InstanceIndex);
        drop_initializers(*module, diagnostics);
        passes::bind_resource_parameters(*module, diagnostics);
        if (!diagnostics.has_errors()) {
            passes::split_descriptors(*module, diagnostics);
        }
        if (diagnostics.has_errors()) {
            return;
        }
        passes::buffer_atomic_counters(*module, rules.counter_block);
    }
    passes::gather_uniforms(stages, diagnostics, rules.uniform_block);
}

void place_gathered_blocks(const BackEndStage& stage, const RelaxedRules& rules) {
    ir::Module& module = stage.module;
    for (const ir::ValueId variable : passes::globals_in(module, StorageClass::Uniform)) {
        if (passes::linking_name(module, variable) == rules.uniform_block) {
            place_block(stage, variable, rules.uniform_set,
                        rules.uniform_binding ? OptionalNumber(*rules.uniform_binding) : OptionalNumber());
        }
    }
    // OpenGL numbers counters apart, so an automatic binding may have taken the number that the source gives them.
    const bool is_automatic = stage.job.options.auto_bind_uniforms;
    for (const ir::ValueId variable : passes::globals_in(module, StorageClass::StorageBuffer)) {
        if (passes::linking_name(module, variable).starts_with(rules.counter_block + "_")) {
            place_block(
                stage, variable, rules.counter_set,
                is_automatic ? OptionalNumber() : passes::decoration_number(module, variable, Decoration::Binding));
        }
    }
}

}  // namespace sheen::api

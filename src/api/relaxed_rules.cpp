#include "api/relaxed_rules.h"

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

void place_blocks(ir::Module& module, const RelaxedRules& rules) {
    for (const ir::ValueId variable : passes::globals_in(module, StorageClass::Uniform)) {
        if (passes::linking_name(module, variable) != rules.uniform_block) {
            continue;
        }
        passes::set_decoration(module, variable, Decoration::DescriptorSet, rules.uniform_set);
        if (rules.uniform_binding) {
            passes::set_decoration(module, variable, Decoration::Binding, *rules.uniform_binding);
        }
    }
    for (const ir::ValueId variable : passes::globals_in(module, StorageClass::StorageBuffer)) {
        if (passes::linking_name(module, variable).starts_with(rules.counter_block + "_")) {
            passes::set_decoration(module, variable, Decoration::DescriptorSet, rules.counter_set);
        }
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
    for (ir::Module* module : stages) {
        place_blocks(*module, rules);
    }
}

}  // namespace sheen::api

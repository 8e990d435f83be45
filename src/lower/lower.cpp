#include "lower/lower.h"

#include "ir/verifier.h"
#include "lower/context.h"
#include "lower/effects.h"
#include "lower/entry_point.h"
#include "lower/functions.h"
#include "lower/non_uniform.h"
#include "lower/precise.h"
#include "lower/rays.h"
#include "lower/variables.h"
#include "lower/widening.h"

namespace sheen::lower {

Context::Context(const front::Unit& source, Arena& scratch, diag::Diagnostics& sink, ir::Module& target)
    : unit(source),
      arena(scratch),
      diagnostics(sink),
      module(target),
      types(target.types),
      builder(target),
      layouts(scratch),
      variables(scratch.make_array<ir::ValueId>(source.variable_count)),
      structs(scratch.make_array<const StructVariant*>(source.struct_count)),
      instances(scratch.make_array<FunctionInstance*>(source.functions.size())),
      references(scratch.make_array<ir::TypeId>(source.struct_count)),
      memo(scratch) {}

void lower_unit(const front::Unit& unit, Arena& scratch, diag::Diagnostics& diagnostics, const LowerOptions& options,
                ir::Module& module) {
    module.clear();
    module.source = {unit.language.is_es() ? spirv::SourceLanguage::ESSL : spirv::SourceLanguage::GLSL,
                     unit.language.version};
    if (unit.uses_vulkan_memory_model()) {
        module.memory_model = spirv::MemoryModel::Vulkan;
    }
    Context context(unit, scratch, diagnostics, module);
    context.keeps_scopes = options.keeps_scopes;
    context.is_for_text = options.is_for_text;
    context.effect = {options.can_query_textures, options.mirrors_effect};
    context.builder.position = {module.globals};
    lower_workgroup_size(context);
    lower_globals(context);
    const ir::FunctionId function = lower_functions(context);
    if (diagnostics.has_errors()) {
        return;
    }
    require_for_rays(context);
    add_entry_point(context, unit.language.is_runtime_effect() ? wrap_effect(context, function) : function);
    propagate_precise(module, scratch, context.precise_roots.span());
    if (context.has_non_uniform || unit.language.enabled.has(front::Extension::EXT_nonuniform_qualifier)) {
        propagate_non_uniform(module, scratch);
    }
    widen_narrow_operations(module, unit.language);
    ir::assert_valid(module);
}

}  // namespace sheen::lower

#include "lower/rays.h"

#include "lower/builtin_operands.h"

namespace sheen::lower {

using spirv::Capability;

Capability ray_capability(const front::Language& language) {
    const bool has_only_pipelines = language.enabled.has(front::Extension::EXT_ray_tracing) &&
                                    !language.enabled.has(front::Extension::EXT_ray_query);
    return has_only_pipelines || ray_tracing_stages.has(language.stage) ? Capability::RayTracingKHR
                                                                        : Capability::RayQueryKHR;
}

void require_for_rays(Context& context) {
    const front::Unit& unit = context.unit;
    if (unit.stage_layout.primitive_culling) {
        context.module.require(ray_capability(unit.language));
        context.module.require(Capability::RayTraversalPrimitiveCullingKHR);
    }
}

ir::ValueId lower_shader_call(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments.first(call.arguments.size() - 1));
    operands.add(lower_pointer(context, *call.arguments.back()));
    context.builder.emit(opcode, {}, operands.all());
    return {};
}

ir::ValueId lower_intersection_query(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    const ir::ValueId query = lower_value(context, *call.arguments[0]);
    const bool is_committed = call.arguments[1]->as<front::ConstantExpression>().value.components[0].as_bool();
    const ir::ValueId intersection = context.builder.uint_constant(is_committed ? 1 : 0);
    if (!call.type->is_void()) {
        return context.builder.emit(opcode, result_type(context, call), {query, intersection});
    }
    const Place result = lower_place(context, *call.arguments[2]);
    const ir::TypeId type = lower_type(context, call.parameter_types[2]);
    store(context, result, context.builder.emit(opcode, type, {query, intersection}));
    return {};
}

}  // namespace sheen::lower

#include "front/interface/mesh.h"

#include <span>

#include "front/builtins/builtin_variable.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error task_payload_repeated{"task-payload-repeated",
                                            "a shader can have one 'taskPayloadSharedEXT' variable; use a struct"};
constexpr diag::Error task_payload_unsized{"task-payload-unsized", "the payload '{}' needs a size"};
constexpr diag::Error wrong_primitive_indices{"wrong-primitive-indices",
                                              "'{}' does not fit the output primitive '{}'; use '{}'"};
constexpr diag::Error nested_mesh_launch{"nested-mesh-launch",
                                         "'EmitMeshTasksEXT' ends the shader, so it must be a statement of its own"};

bool is_primitive_indices(BuiltinVariable builtin) {
    return builtin == BuiltinVariable::PrimitivePointIndices || builtin == BuiltinVariable::PrimitiveLineIndices ||
           builtin == BuiltinVariable::PrimitiveTriangleIndices;
}

std::string_view indices_name(Primitive primitive) {
    if (primitive == Primitive::Points) {
        return "gl_PrimitivePointIndicesEXT";
    }
    return primitive == Primitive::Lines ? "gl_PrimitiveLineIndicesEXT" : "gl_PrimitiveTriangleIndicesEXT";
}

void check_primitive_indices(Context& context) {
    const LayoutSetting* primitive = context.interface_state->stage_settings.find(LayoutKey::OutputPrimitive);
    if (primitive == nullptr) {
        return;
    }
    const std::string_view fitting = indices_name(context.unit.stage_layout.output_primitive);
    for (const Variable* variable : context.unit.globals) {
        const Identifier& name = variable->name;
        const bool is_used = variable->is_read || variable->is_written;
        if (is_primitive_indices(variable->qualifiers.builtin) && is_used && name.text != fitting) {
            context.report(wrong_primitive_indices, name.span, name.text, primitive->word.text, fitting)
                .note(primitive->word.span, "the primitive is set here");
        }
    }
}

/// Merely declaring this member would ask the device for shading rates.
void drop_unused_shading_rate(const BuiltinBlock& primitives) {
    if (primitives.variable == nullptr) {
        return;
    }
    std::span<Member>& members = block_of(*primitives.variable)->members;
    if (members.size() > 1 && members.back().qualifiers.builtin == BuiltinVariable::PrimitiveShadingRate &&
        !members.back().is_used) {
        members = members.first(members.size() - 1);
    }
}

}  // namespace

bool counts_primitives(const Qualifiers& qualifiers) {
    return qualifiers.has(Modifier::PerPrimitive) || is_primitive_indices(qualifiers.builtin);
}

void declare_task_payload(Context& context, const Variable& variable) {
    InterfaceState& state = *context.interface_state;
    if (state.task_payload != nullptr) {
        context.report(task_payload_repeated, variable.name.span)
            .note(state.task_payload->name.span, "the first one is here");
        return;
    }
    state.task_payload = &variable;
    if (variable.type->is_unsized_array()) {
        context.report(task_payload_unsized, variable.name.span, variable.name.text);
    }
}

void note_mesh_launch(Context& context, const Expression& call) {
    context.interface_state->nested_launches.push_back(context.arena, &call);
}

void note_mesh_launch_statement(Context& context, const Expression& call) {
    ArenaVector<const Expression*>& launches = context.interface_state->nested_launches;
    if (!launches.empty() && launches.back() == &call) {
        launches.truncate(launches.size() - 1);
    }
}

void finish_mesh_interface(Context& context) {
    const InterfaceState& state = *context.interface_state;
    // After another error, a call's statement may be one that was skipped.
    if (!context.diagnostics.has_errors()) {
        for (const Expression* call : state.nested_launches) {
            context.report(nested_mesh_launch, call->span);
        }
    }
    if (context.language.stage == ShaderStage::Mesh) {
        check_primitive_indices(context);
        drop_unused_shading_rate(state.builtin_primitives);
    }
}

}  // namespace sheen::front

#include "front/interface/per_vertex_arrays.h"

#include "front/builtins/builtin_variable.h"
#include "front/builtins/resource_limits.h"
#include "front/interface/mesh.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error per_vertex_not_array{"per-vertex-not-array",
                                           "'{}' must be an array: a {} shader has one for each {}"};
constexpr diag::Error per_vertex_size{"per-vertex-size", "'{}' has {} elements, but the number of {} is {}"};
constexpr diag::Error too_many_vertices{"too-many-vertices",
                                        "'{}' has {} elements, but a primitive has at most 3 vertices"};
constexpr diag::Error per_vertex_index{"per-vertex-index", "'{}' was indexed with {}, but the number of {} is {}"};

std::string_view things_counted_by(const Variable& variable) {
    return counts_primitives(variable.qualifiers) ? "primitives" : "vertices";
}

/// Tessellation stages cannot know the size of the patch that they are given, so its arrays are as long as can be.
void size_patch_input(Context& context, const Variable& variable) {
    ArrayLength& length = *variable.type->length;
    const auto vertices = static_cast<uint32_t>(context.resource_limits.max_patch_vertices);
    if (length.kind == LengthKind::Implicit) {
        length.kind = LengthKind::Literal;
        length.value = vertices;
    } else if (length.value != vertices) {
        context.report(per_vertex_size, variable.name.span, variable.name.text, length.value, "vertices", vertices)
            .note({}, "leave the size out, or write 'gl_MaxPatchVertices'");
    }
}

/// GL_EXT_fragment_shader_barycentric.
void size_fragment_input(Context& context, const Variable& variable) {
    constexpr uint32_t vertices = 3;
    ArrayLength& length = *variable.type->length;
    if (length.kind == LengthKind::Implicit) {
        length.kind = LengthKind::Literal;
        length.value = vertices;
    } else if (length.value > vertices) {
        context.report(too_many_vertices, variable.name.span, variable.name.text, length.value);
    }
}

void wait_for_layout(Context& context, PerVertexArrays& arrays, Variable& variable) {
    arrays.waiting.push_back(context.arena, &variable);
    const ArrayLength& length = *variable.type->length;
    if (length.kind == LengthKind::Implicit) {
        return;
    }
    if (arrays.first_sized == nullptr) {
        arrays.first_sized = &variable;
    }
    const Variable& first = *arrays.first_sized;
    if (length.value != first.type->length->value) {
        context
            .report(per_vertex_size, variable.name.span, variable.name.text, length.value, things_counted_by(variable),
                    first.type->length->value)
            .note(first.name.span, "'{}' gave that number", first.name.text);
    }
}

}  // namespace

bool is_per_vertex(ShaderStage stage, const Qualifiers& qualifiers) {
    if (stage == ShaderStage::Fragment) {
        return qualifiers.storage == Storage::Input && qualifiers.has(Modifier::PerVertex);
    }
    if (qualifiers.has(Modifier::Patch)) {
        return false;
    }
    if (qualifiers.storage == Storage::Output) {
        return stage == ShaderStage::TessellationControl || stage == ShaderStage::Mesh;
    }
    constexpr StageSet stages = {ShaderStage::TessellationControl, ShaderStage::TessellationEvaluation,
                                 ShaderStage::Geometry};
    return qualifiers.storage == Storage::Input && stages.has(stage);
}

bool declare_per_vertex_array(Context& context, Variable& variable) {
    const Identifier& name = display_name(variable);
    if (!variable.type->is_array()) {
        context.report(per_vertex_not_array, name.span, name.text, describe(context.language.stage),
                       counts_primitives(variable.qualifiers) ? "primitive" : "vertex");
        return false;
    }
    ArrayLength& length = *variable.type->length;
    length.is_per_vertex = true;
    if (context.language.stage == ShaderStage::Fragment) {
        size_fragment_input(context, variable);
        return true;
    }
    const bool is_input = variable.qualifiers.storage == Storage::Input;
    if (is_input && context.language.stage != ShaderStage::Geometry) {
        size_patch_input(context, variable);
        return true;
    }
    InterfaceState& state = *context.interface_state;
    PerVertexArrays& outputs = counts_primitives(variable.qualifiers) ? state.primitive_outputs : state.vertex_outputs;
    PerVertexArrays& arrays = is_input ? state.vertex_inputs : outputs;
    if (!arrays.length) {
        wait_for_layout(context, arrays, variable);
    } else if (length.kind == LengthKind::Implicit) {
        length.kind = LengthKind::Literal;
        length.value = *arrays.length;
    } else if (length.value != *arrays.length) {
        context.report(per_vertex_size, name.span, name.text, length.value, things_counted_by(variable), *arrays.length)
            .note(arrays.layout_span, "this layout gave that number");
    }
    return true;
}

void size_waiting_arrays(Context& context, PerVertexArrays& arrays, uint32_t vertices, Span span) {
    arrays.length = vertices;
    arrays.layout_span = span;
    for (const Variable* variable : arrays.waiting) {
        ArrayLength& length = *variable->type->length;
        const Identifier& name = variable->name;
        // One that came with a size was compared with the first such. A built-in may have got its size since.
        const bool is_compared =
            variable != arrays.first_sized && variable->qualifiers.builtin == BuiltinVariable::None;
        if (length.kind == LengthKind::Implicit) {
            if (length.value > vertices) {
                context.report(per_vertex_index, span, name.text, length.value - 1, things_counted_by(*variable),
                               vertices);
            }
            length.kind = LengthKind::Literal;
            length.value = vertices;
        } else if (length.value != vertices && !is_compared) {
            context.report(per_vertex_size, span, name.text, length.value, things_counted_by(*variable), vertices)
                .note(name.span, "'{}' is declared here", name.text);
        }
    }
}

}  // namespace sheen::front

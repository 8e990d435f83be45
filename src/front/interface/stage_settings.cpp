#include "front/interface/stage_settings.h"

#include "front/builtins/builtin_variable.h"
#include "front/builtins/resource_limits.h"
#include "front/interface/mesh.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error conflicting_stage_layout{"conflicting-stage-layout", "'{}' contradicts the earlier '{}'"};
constexpr diag::Error workgroup_size_changed{"workgroup-size-changed",
                                             "'{}' changes 'gl_WorkGroupSize', which has been used already"};
constexpr diag::Error missing_stage_layout{"missing-stage-layout", "a {} shader must declare {}, as in '{}'"};
constexpr diag::Error per_vertex_not_array{"per-vertex-not-array",
                                           "'{}' must be an array: a {} shader has one for each {}"};
constexpr diag::Error per_vertex_size{"per-vertex-size", "'{}' has {} elements, but the number of {} is {}"};
constexpr diag::Error too_many_vertices{"too-many-vertices",
                                        "'{}' has {} elements, but a primitive has at most 3 vertices"};
constexpr diag::Error per_vertex_index{"per-vertex-index", "'{}' was indexed with {}, but the number of {} is {}"};

std::string_view spell(Context& context, const LayoutSetting& setting) {
    if (!setting.has_number) {
        return setting.word.text;
    }
    return diag::format_text(context.arena, "{} = {}", setting.word.text, setting.value);
}

std::string_view things_counted_by(const Variable& variable) {
    return counts_primitives(variable.qualifiers) ? "primitives" : "vertices";
}

uint32_t vertex_count(Primitive primitive) {
    switch (primitive) {
        case Primitive::Lines:
            return 2;
        case Primitive::Triangles:
            return 3;
        case Primitive::LinesAdjacency:
            return 4;
        case Primitive::TrianglesAdjacency:
            return 6;
        default:
            return 1;
    }
}

/// The layout has come, and the arrays that were declared before it get their length.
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

size_t axis_of(LayoutKey key, LayoutKey first) {
    return static_cast<size_t>(key) - static_cast<size_t>(first);
}

void set_local_size(Context& context, const LayoutSetting& setting) {
    StageLayout& layout = context.unit.stage_layout;
    const bool is_id = setting.key >= LayoutKey::LocalSizeXId;
    if (is_id) {
        layout.local_size_id[axis_of(setting.key, LayoutKey::LocalSizeXId)] = setting.value;
    } else {
        layout.local_size[axis_of(setting.key, LayoutKey::LocalSizeX)] = setting.value;
    }
    const Variable* used = context.interface_state->workgroup_size;
    if (used != nullptr && used->constness == Constness::Constant && (is_id || setting.value != 1)) {
        context.report(workgroup_size_changed, setting.word.span, spell(context, setting))
            .note(used->name.span, "it is first used here");
    }
}

void apply_stage_setting(Context& context, const LayoutSetting& setting) {
    InterfaceState& state = *context.interface_state;
    StageLayout& layout = context.unit.stage_layout;
    const ShaderStage stage = context.language.stage;
    switch (setting.key) {
        case LayoutKey::InputPrimitive:
            layout.input_primitive = static_cast<Primitive>(setting.value);
            if (stage == ShaderStage::Geometry) {
                size_waiting_arrays(context, state.vertex_inputs, vertex_count(layout.input_primitive),
                                    setting.word.span);
            }
            break;
        case LayoutKey::OutputVertices:
            layout.output_vertices = setting.value;
            if (stage != ShaderStage::Geometry) {
                size_waiting_arrays(context, state.vertex_outputs, setting.value, setting.word.span);
            }
            break;
        case LayoutKey::OutputPrimitives:
            layout.output_primitives = setting.value;
            size_waiting_arrays(context, state.primitive_outputs, setting.value, setting.word.span);
            break;
        case LayoutKey::OutputPrimitive:
            layout.output_primitive = static_cast<Primitive>(setting.value);
            break;
        case LayoutKey::Spacing:
            layout.spacing = static_cast<VertexSpacing>(setting.value);
            break;
        case LayoutKey::VertexOrder:
            layout.order = static_cast<VertexOrder>(setting.value);
            break;
        case LayoutKey::PointMode:
            layout.point_mode = true;
            break;
        case LayoutKey::Invocations:
            layout.invocations = setting.value;
            break;
        case LayoutKey::EarlyFragmentTests:
            layout.early_fragment_tests = true;
            break;
        case LayoutKey::PostDepthCoverage:
            layout.post_depth_coverage = true;
            break;
        case LayoutKey::Interlock:
            layout.interlock = static_cast<Interlock>(setting.value);
            break;
        case LayoutKey::DerivativeGroup:
            layout.derivative_group = static_cast<DerivativeGroup>(setting.value);
            break;
        case LayoutKey::ViewCount:
            layout.view_count = setting.value;
            break;
        case LayoutKey::QuadDerivatives:
            layout.quad_derivatives = true;
            break;
        case LayoutKey::FullQuads:
            layout.full_quads = true;
            break;
        case LayoutKey::OriginUpperLeft:
            layout.origin_upper_left = true;
            break;
        case LayoutKey::PixelCenterInteger:
            layout.pixel_center_integer = true;
            break;
        case LayoutKey::Depth:
            layout.depth = static_cast<DepthLayout>(setting.value);
            break;
        default:
            assert(setting.key >= LayoutKey::LocalSizeX && setting.key <= LayoutKey::LocalSizeZId);
            set_local_size(context, setting);
            break;
    }
}

void require_setting(Context& context, LayoutKey key, std::string_view what, std::string_view example) {
    // In OpenGL, another source of the same stage may have it.
    if (!context.requires_main || !context.interface_state->stage_settings.lacks(key)) {
        return;
    }
    const Symbol* main = context.scopes.find(context.names.intern("main"));
    const Span span = main != nullptr ? main->name.span : Span();
    context.report(missing_stage_layout, span, describe(context.language.stage), what, example);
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

/// Reports, and returns false, if `setting` contradicts an earlier one.
bool add_stage_setting(Context& context, const LayoutSetting& setting) {
    LayoutSettings& known = context.interface_state->stage_settings;
    const LayoutSetting* earlier = known.find(setting.key);
    if (earlier == nullptr) {
        known.set(context.arena, setting);
        apply_stage_setting(context, setting);
    } else if (earlier->value != setting.value) {
        context.report(conflicting_stage_layout, setting.word.span, spell(context, setting), spell(context, *earlier))
            .note(earlier->word.span, "the earlier one is here");
        return false;
    }
    return true;
}

/// In OpenGL a declaration gives the whole size of the workgroup: an axis that it leaves out is 1.
void complete_local_size(Context& context, const LayoutSettings& settings) {
    constexpr std::string_view words[] = {"local_size_x", "local_size_y", "local_size_z"};
    for (const LayoutKey key : {LayoutKey::LocalSizeX, LayoutKey::LocalSizeY, LayoutKey::LocalSizeZ}) {
        const Identifier word = {.span = settings.all()[0].word.span,
                                 .text = words[axis_of(key, LayoutKey::LocalSizeX)]};
        if (settings.lacks(key) && !add_stage_setting(context, {key, 1, true, word})) {
            return;
        }
    }
}

}  // namespace

void apply_stage_settings(Context& context, const LayoutSettings& settings) {
    if (settings.has_errors()) {
        context.interface_state->stage_settings.note_error();
    }
    bool agrees = true;
    for (const LayoutSetting& setting : settings.all()) {
        if (is_about_stage(setting.key)) {
            agrees = add_stage_setting(context, setting) && agrees;
        }
    }
    if (agrees && !context.language.has_spirv_rules() &&
        settings.has_any({LayoutKey::LocalSizeX, LayoutKey::LocalSizeY, LayoutKey::LocalSizeZ})) {
        complete_local_size(context, settings);
    }
}

void finish_stage_settings(Context& context) {
    StageLayout& layout = context.unit.stage_layout;
    switch (context.language.stage) {
        case ShaderStage::TessellationControl:
            require_setting(context, LayoutKey::OutputVertices, "the size of its patch", "layout(vertices = 3) out;");
            break;
        case ShaderStage::TessellationEvaluation:
            require_setting(context, LayoutKey::InputPrimitive, "its primitive", "layout(triangles) in;");
            layout.spacing = layout.spacing == VertexSpacing::None ? VertexSpacing::Equal : layout.spacing;
            layout.order = layout.order == VertexOrder::None ? VertexOrder::CounterClockwise : layout.order;
            break;
        case ShaderStage::Geometry:
            require_setting(context, LayoutKey::InputPrimitive, "its input primitive", "layout(triangles) in;");
            require_setting(context, LayoutKey::OutputPrimitive, "its output primitive", "layout(triangle_strip) out;");
            require_setting(context, LayoutKey::OutputVertices, "how many vertices it may emit",
                            "layout(max_vertices = 3) out;");
            layout.invocations = layout.invocations.value_or(1);
            break;
        case ShaderStage::Mesh:
            require_setting(context, LayoutKey::OutputPrimitive, "its output primitive", "layout(triangles) out;");
            require_setting(context, LayoutKey::OutputVertices, "how many vertices it may emit",
                            "layout(max_vertices = 64) out;");
            require_setting(context, LayoutKey::OutputPrimitives, "how many primitives it may emit",
                            "layout(max_primitives = 124) out;");
            [[fallthrough]];
        case ShaderStage::Task:
        case ShaderStage::Compute:
            // The specification demands a size, but shaders rely on glslc taking 1 x 1 x 1 without one.
            if (!context.language.has_spirv_rules()) {
                require_setting(context, LayoutKey::LocalSizeX, "the size of its workgroup",
                                "layout(local_size_x = 64) in;");
            }
            for (OptionalNumber& size : layout.local_size) {
                size = size.value_or(1);
            }
            break;
        default:
            break;
    }
}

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

}  // namespace sheen::front

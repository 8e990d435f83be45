#include "front/interface/stage_settings.h"

#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error conflicting_stage_layout{"conflicting-stage-layout", "'{}' contradicts the earlier '{}'"};
constexpr diag::Error workgroup_size_changed{"workgroup-size-changed",
                                             "'{}' changes 'gl_WorkGroupSize', which has been used already"};
constexpr diag::Error missing_stage_layout{"missing-stage-layout", "a {} shader must declare {}, as in '{}'"};

std::string_view spell(Context& context, const LayoutSetting& setting) {
    if (!setting.has_number) {
        return setting.word.text;
    }
    return diag::format_text(context.arena, "{} = {}", setting.word.text, setting.value);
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

}  // namespace sheen::front

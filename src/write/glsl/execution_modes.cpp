#include "write/glsl/execution_modes.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/bodies.h"
#include "write/glsl/features.h"
#include "write/glsl/layout_list.h"
#include "write/glsl/state.h"
#include "write/text/foreign_features.h"
#include "write/text/specialization.h"

namespace sheen::write::glsl {
namespace {

using Mode = spirv::ExecutionMode;
using spirv::ExecutionModel;

constexpr diag::Warning mode_of_other_stage{
    "mode-of-other-stage", "OpenGL takes '{}' only from the evaluation shader, so it must be declared there"};

enum class Side : uint8_t { In, Out, Elsewhere };

struct ModeRow {
    Mode mode;
    Side side;
    FixedText<28> word;
    Feature feature = Feature::Always;
};

constexpr ModeRow mode_rows[] = {
    {Mode::InputPoints, Side::In, "points"},
    {Mode::InputLines, Side::In, "lines"},
    {Mode::InputLinesAdjacency, Side::In, "lines_adjacency"},
    {Mode::Triangles, Side::In, "triangles"},
    {Mode::InputTrianglesAdjacency, Side::In, "triangles_adjacency"},
    {Mode::Quads, Side::In, "quads"},
    {Mode::Isolines, Side::In, "isolines"},
    {Mode::SpacingEqual, Side::In, "equal_spacing"},
    {Mode::SpacingFractionalEven, Side::In, "fractional_even_spacing"},
    {Mode::SpacingFractionalOdd, Side::In, "fractional_odd_spacing"},
    {Mode::VertexOrderCw, Side::In, "cw"},
    {Mode::VertexOrderCcw, Side::In, "ccw"},
    {Mode::PointMode, Side::In, "point_mode"},
    {Mode::Invocations, Side::In, "invocations", Feature::Invocations},
    {Mode::EarlyFragmentTests, Side::In, "early_fragment_tests", Feature::EarlyTests},
    {Mode::PostDepthCoverage, Side::In, "post_depth_coverage", Feature::PostDepthCoverage},
    {Mode::PixelInterlockOrderedEXT, Side::In, "pixel_interlock_ordered", Feature::Interlock},
    {Mode::PixelInterlockUnorderedEXT, Side::In, "pixel_interlock_unordered", Feature::Interlock},
    {Mode::SampleInterlockOrderedEXT, Side::In, "sample_interlock_ordered", Feature::Interlock},
    {Mode::SampleInterlockUnorderedEXT, Side::In, "sample_interlock_unordered", Feature::Interlock},
    {Mode::DerivativeGroupQuadsKHR, Side::In, "derivative_group_quadsNV", Feature::ComputeDerivatives},
    {Mode::DerivativeGroupLinearKHR, Side::In, "derivative_group_linearNV", Feature::ComputeDerivatives},
    {Mode::OutputPoints, Side::Out, "points"},
    {Mode::OutputLineStrip, Side::Out, "line_strip"},
    {Mode::OutputTriangleStrip, Side::Out, "triangle_strip"},
    {Mode::OutputVertices, Side::Out, "max_vertices"},
    {Mode::LocalSize, Side::Elsewhere, ""},
    {Mode::LocalSizeId, Side::Elsewhere, ""},
    {Mode::OriginUpperLeft, Side::Elsewhere, ""},
    {Mode::OriginLowerLeft, Side::Elsewhere, ""},
    {Mode::PixelCenterInteger, Side::Elsewhere, ""},
    {Mode::DepthReplacing, Side::Elsewhere, ""},
    {Mode::DepthGreater, Side::Elsewhere, ""},
    {Mode::DepthLess, Side::Elsewhere, ""},
    {Mode::DepthUnchanged, Side::Elsewhere, ""},
    {Mode::StencilRefReplacingEXT, Side::Elsewhere, ""},
    {Mode::Xfb, Side::Elsewhere, ""},
};

const ModeRow* find_row(Mode mode) {
    const ModeRow* row = std::find_if(std::begin(mode_rows), std::end(mode_rows),
                                      [&](const ModeRow& other) { return other.mode == mode; });
    return row == std::end(mode_rows) ? nullptr : row;
}

void add_local_size(Context& context, LayoutList& layout, ir::Operands sizes) {
    const ir::Module& module = context.module;
    if (const ir::ValueId specialized = text::find_workgroup_size(module)) {
        sizes = module[specialized].operands;
    }
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
        const ir::Operand size = sizes[axis];
        const bool is_fixed = !size.is_value() || module.is_constant(size.value());
        const uint64_t number = is_fixed && size.is_value() ? module.scalar(size.value()).bits : size.word;
        if (is_fixed && number == 1 && axis != 0) {
            continue;
        }
        layout.add("local_size_") << "xyz"[axis] << " = ";
        if (is_fixed) {
            context.out << number;
        } else if (module[size.value()].opcode == ir::Native::SpecializationConstant) {
            write_value(context, size.value());
        } else {
            refuse(context, "a workgroup size that is computed from specialization constants");
        }
    }
}

void add_mode(Context& context, LayoutList& layout, const ir::ExecutionMode& mode, const ModeRow& row) {
    const bool is_control = context.state.model == ExecutionModel::TessellationControl;
    const bool is_evaluation = context.state.model == ExecutionModel::TessellationEvaluation;
    if (is_control && (mode.mode == Mode::SpacingFractionalEven || mode.mode == Mode::SpacingFractionalOdd ||
                       mode.mode == Mode::VertexOrderCw || mode.mode == Mode::PointMode)) {
        context.diagnostics.report(mode_of_other_stage, context.span, row.word.view());
    }
    // SPIR-V lets either tessellation stage have the modes of the other.
    if ((is_control && row.side == Side::In) || (is_evaluation && row.side == Side::Out) ||
        (mode.mode == Mode::Invocations && mode.operands[0].word == 1)) {
        return;
    }
    require(context, row.feature);
    layout.add(is_control ? "vertices" : row.word.view());
    if (!mode.operands.empty()) {
        context.out << " = " << mode.operands[0].word;
    }
}

void write_side(Context& context, Side side) {
    LayoutList layout(context.out);
    for (const ir::ExecutionMode& mode : context.module.entry_points[0].modes) {
        const ModeRow* row = find_row(mode.mode);
        if (row == nullptr || mode.is_inline) {
            refuse(context, text::describe(context.arena, mode.mode));
        } else if (row->side == side) {
            add_mode(context, layout, mode, *row);
        } else if (side == Side::In && (mode.mode == Mode::LocalSize || mode.mode == Mode::LocalSizeId)) {
            add_local_size(context, layout, mode.operands);
        }
    }
    if (layout.close()) {
        context.out << (side == Side::In ? "in;\n" : "out;\n");
    }
}

/// Vulkan takes the number of views from the render pass, so there it becomes a macro.
void write_view_count(Context& context) {
    const ir::Module& module = context.module;
    if (const OptionalNumber count = context.state.source.view_count) {
        require(context, Feature::Multiview);
        context.out << "layout(num_views = " << *count << ") in;\n";
        return;
    }
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        const OptionalNumber builtin = passes::decoration_value(module.declaration(id), spirv::Decoration::BuiltIn);
        if (context.state.source.is_vulkan && builtin == static_cast<uint32_t>(spirv::BuiltIn::ViewIndex)) {
            const std::string_view name = context.names.invent("VIEW_COUNT");
            context.out << "#ifndef " << name << "\n#define " << name << " 2\n#endif\n";
            context.out << "layout(num_views = " << name << ") in;\n";
        }
    }
}

}  // namespace

void write_execution_modes(Context& context) {
    context.point_at_entry();
    write_side(context, Side::In);
    write_side(context, Side::Out);
    if (context.state.model == ExecutionModel::Vertex) {
        write_view_count(context);
    }
    if (context.state.source.supports_advanced_blending) {
        require(context, Feature::AdvancedBlending);
        context.out << "layout(blend_support_all_equations) out;\n";
    }
}

}  // namespace sheen::write::glsl

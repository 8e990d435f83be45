#include "lower/entry_point.h"

#include "front/builtins/builtin_variable.h"
#include "lower/inline_spirv.h"
#include "lower/variables.h"

namespace sheen::lower {
namespace {

using front::Primitive;
using spirv::ExecutionMode;
using spirv::ExecutionModel;

/// By `ShaderStage`.
constexpr ExecutionModel models[] = {
    ExecutionModel::Vertex,
    ExecutionModel::TessellationControl,
    ExecutionModel::TessellationEvaluation,
    ExecutionModel::Geometry,
    ExecutionModel::Fragment,
    ExecutionModel::GLCompute,
    ExecutionModel::TaskEXT,
    ExecutionModel::MeshEXT,
    ExecutionModel::RayGenerationKHR,
    ExecutionModel::IntersectionKHR,
    ExecutionModel::AnyHitKHR,
    ExecutionModel::ClosestHitKHR,
    ExecutionModel::MissKHR,
    ExecutionModel::CallableKHR,
};

template <typename Source>
struct ModeRow {
    Source source;
    ExecutionMode mode;
};

constexpr ModeRow<Primitive> input_rows[] = {
    {Primitive::Points, ExecutionMode::InputPoints},
    {Primitive::Lines, ExecutionMode::InputLines},
    {Primitive::LinesAdjacency, ExecutionMode::InputLinesAdjacency},
    {Primitive::Triangles, ExecutionMode::Triangles},
    {Primitive::TrianglesAdjacency, ExecutionMode::InputTrianglesAdjacency},
    {Primitive::Quads, ExecutionMode::Quads},
    {Primitive::Isolines, ExecutionMode::Isolines},
};

constexpr ModeRow<Primitive> output_rows[] = {
    {Primitive::Points, ExecutionMode::OutputPoints},
    {Primitive::Lines, ExecutionMode::OutputLinesEXT},
    {Primitive::Triangles, ExecutionMode::OutputTrianglesEXT},
    {Primitive::LineStrip, ExecutionMode::OutputLineStrip},
    {Primitive::TriangleStrip, ExecutionMode::OutputTriangleStrip},
};

constexpr ModeRow<front::VertexSpacing> spacing_rows[] = {
    {front::VertexSpacing::None, ExecutionMode::SpacingEqual},
    {front::VertexSpacing::Equal, ExecutionMode::SpacingEqual},
    {front::VertexSpacing::FractionalEven, ExecutionMode::SpacingFractionalEven},
    {front::VertexSpacing::FractionalOdd, ExecutionMode::SpacingFractionalOdd},
};

constexpr ModeRow<front::DepthLayout> depth_rows[] = {
    {front::DepthLayout::Greater, ExecutionMode::DepthGreater},
    {front::DepthLayout::Less, ExecutionMode::DepthLess},
    {front::DepthLayout::Unchanged, ExecutionMode::DepthUnchanged},
};

constexpr ModeRow<front::Interlock> interlock_rows[] = {
    {front::Interlock::PixelOrdered, ExecutionMode::PixelInterlockOrderedEXT},
    {front::Interlock::PixelUnordered, ExecutionMode::PixelInterlockUnorderedEXT},
    {front::Interlock::SampleOrdered, ExecutionMode::SampleInterlockOrderedEXT},
    {front::Interlock::SampleUnordered, ExecutionMode::SampleInterlockUnorderedEXT},
};

/// SPIR-V 1.6 deprecates the WorkgroupSize built-in in favour of LocalSizeId.
bool uses_local_size_id(const Context& context) {
    return context.unit.language.spirv_version >= 0x10600;
}

class ModeList {
public:
    explicit ModeList(Context& context) : context_(context), layout_(context.unit.stage_layout) {}

    std::span<const ir::ExecutionMode> gather() {
        if (layout_.derivative_group != front::DerivativeGroup::None) {
            add_derivative_group();
        }
        if (layout_.uses_transform_feedback) {
            add(ExecutionMode::Xfb);
        }
        add_if(layout_.has_subgroup_uniform_control_flow, ExecutionMode::SubgroupUniformControlFlowKHR);
        add_if(layout_.reconverges_maximally, ExecutionMode::MaximallyReconvergesKHR);
        switch (context_.unit.language.stage) {
            case ShaderStage::TessellationControl:
                add_number(ExecutionMode::OutputVertices, layout_.output_vertices);
                break;
            case ShaderStage::TessellationEvaluation:
                add_evaluation_modes();
                break;
            case ShaderStage::Geometry:
                add_geometry_modes();
                break;
            case ShaderStage::Fragment:
                add_fragment_modes();
                break;
            case ShaderStage::Mesh:
                add_mesh_modes();
                break;
            case ShaderStage::Task:
            case ShaderStage::Compute:
                add_local_size();
                break;
            default:
                break;
        }
        add_if(layout_.quad_derivatives, ExecutionMode::QuadDerivativesKHR);
        add_if(layout_.full_quads, ExecutionMode::RequireFullQuadsKHR);
        return modes_.span();
    }

private:
    void add(ExecutionMode mode, ir::Operands operands = {}) {
        Arena& arena = context_.module.arena;
        modes_.push_back(arena, {mode, arena.copy(operands)});
    }

    void add_if(bool is_wanted, ExecutionMode mode) {
        if (is_wanted) {
            add(mode);
        }
    }

    void add_number(ExecutionMode mode, OptionalNumber number) {
        if (number) {
            const ir::Operand operands[] = {ir::literal(*number)};
            add(mode, operands);
        }
    }

    template <typename Source, size_t Count>
    void add_row(const ModeRow<Source> (&rows)[Count], Source source) {
        for (const ModeRow<Source>& row : rows) {
            add_if(row.source == source, row.mode);
        }
    }

    void add_evaluation_modes() {
        add_row(input_rows, layout_.input_primitive);
        add_row(spacing_rows, layout_.spacing);
        const bool is_clockwise = layout_.order == front::VertexOrder::Clockwise;
        add(is_clockwise ? ExecutionMode::VertexOrderCw : ExecutionMode::VertexOrderCcw);
        add_if(layout_.point_mode, ExecutionMode::PointMode);
    }

    void add_geometry_modes() {
        add_row(input_rows, layout_.input_primitive);
        add_number(ExecutionMode::Invocations, layout_.invocations.value_or(1));
        add_row(output_rows, layout_.output_primitive);
        add_number(ExecutionMode::OutputVertices, layout_.output_vertices);
    }

    bool writes(front::BuiltinVariable builtin) const {
        for (const front::Variable* variable : context_.unit.globals) {
            if (variable->qualifiers.builtin == builtin) {
                return variable->is_written && context_.variables[variable->index];
            }
        }
        return false;
    }

    void add_fragment_modes() {
        const bool is_upper_left = context_.unit.language.is_vulkan() || layout_.origin_upper_left;
        add(is_upper_left ? ExecutionMode::OriginUpperLeft : ExecutionMode::OriginLowerLeft);
        add_if(layout_.pixel_center_integer, ExecutionMode::PixelCenterInteger);
        add_if(layout_.early_fragment_tests, ExecutionMode::EarlyFragmentTests);
        add_if(writes(front::BuiltinVariable::FragDepth), ExecutionMode::DepthReplacing);
        add_row(depth_rows, layout_.depth);
        add_if(layout_.post_depth_coverage, ExecutionMode::PostDepthCoverage);
        add_if(writes(front::BuiltinVariable::FragStencilRef), ExecutionMode::StencilRefReplacingEXT);
        add_row(interlock_rows, layout_.interlock);
    }

    void add_derivative_group() {
        // The two extensions share their modes and capabilities.
        const bool is_khr = context_.unit.language.enabled.has(front::Extension::KHR_compute_shader_derivatives);
        context_.module.require_extension(is_khr ? "SPV_KHR_compute_shader_derivatives"
                                                 : "SPV_NV_compute_shader_derivatives");
        const bool is_linear = layout_.derivative_group == front::DerivativeGroup::Linear;
        add(is_linear ? ExecutionMode::DerivativeGroupLinearKHR : ExecutionMode::DerivativeGroupQuadsKHR);
    }

    void add_mesh_modes() {
        add_local_size();
        add_number(ExecutionMode::OutputVertices, layout_.output_vertices);
        add_number(ExecutionMode::OutputPrimitivesEXT, layout_.output_primitives);
        add_row(output_rows, layout_.output_primitive);
    }

    void add_local_size() {
        if (context_.workgroup_size && uses_local_size_id(context_)) {
            add(ExecutionMode::LocalSizeId, context_.module[context_.workgroup_size].operands);
            return;
        }
        ir::Operand sizes[3];
        for (size_t axis = 0; axis < 3; ++axis) {
            sizes[axis] = ir::literal(layout_.local_size[axis].value_or(1));
        }
        add(ExecutionMode::LocalSize, sizes);
    }

    Context& context_;
    const front::StageLayout& layout_;
    ArenaVector<ir::ExecutionMode> modes_;
};

}  // namespace

void lower_workgroup_size(Context& context) {
    const front::StageLayout& layout = context.unit.stage_layout;
    if (!layout.local_size_id[0] && !layout.local_size_id[1] && !layout.local_size_id[2]) {
        return;
    }
    ir::Operand sizes[3];
    for (size_t axis = 0; axis < 3; ++axis) {
        const ir::ValueId size = context.builder.uint_constant(layout.local_size[axis].value_or(1));
        const OptionalNumber id = layout.local_size_id[axis];
        sizes[axis] = id ? add_specialization_constant(context, {}, *id, size) : size;
    }
    context.workgroup_size = context.builder.composite(context.types.numeric(ScalarKind::Uint32, 3), sizes);
    const ir::Decoration builtin = {spirv::Decoration::BuiltIn, static_cast<uint32_t>(spirv::BuiltIn::WorkgroupSize)};
    context.module.declare(context.workgroup_size, "gl_WorkGroupSize",
                           {&builtin, uses_local_size_id(context) ? 0U : 1U});
}

void add_entry_point(Context& context, ir::FunctionId function) {
    ir::Module& module = context.module;
    ArenaVector<ir::ValueId> variables;
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == ir::Native::Variable) {
            variables.push_back(module.arena, id);
        }
    }
    module.entry_points.push_back({
        .model = models[static_cast<unsigned>(context.unit.language.stage)],
        .function = function,
        .name = module[function].name,
        .modes = add_inline_modes(context, ModeList(context).gather()),
        .variables = variables.span(),
    });
}

}  // namespace sheen::lower

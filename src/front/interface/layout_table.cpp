#include "front/interface/layout_table.h"

#include <iterator>

#include "base/word_index.h"
#include "front/dialects/promoted.h"
#include "front/dialects/ray_gates.h"
#include "front/tree/image_format.h"
#include "front/tree/stage_layout.h"

namespace sheen::front {
namespace {

using Key = LayoutKey;
using Place = LayoutPlace;
using Limits = ResourceLimits;
using Stage = ShaderStage;

template <typename Enum>
constexpr LayoutValue means(Enum meaning) {
    return {.meaning = static_cast<uint32_t>(meaning)};
}

constexpr LayoutValue number(uint32_t least = 0, uint32_t most = INT32_MAX) {
    return {.is_number = true, .least = least, .most = most};
}

constexpr LayoutValue up_to(ResourceLimit limit, uint32_t least) {
    return {.is_number = true, .least = least, .limit = limit};
}

constexpr LayoutValue below(ResourceLimit limit) {
    return {.is_number = true, .most = UINT16_MAX, .limit = limit, .is_below_limit = true};
}

constexpr LayoutValue flag = means(1);
constexpr LayoutValue location = number(0, last_written_location);

constexpr LayoutPlaces input_defaults = {Place::InputDefaults};
constexpr LayoutPlaces output_defaults = {Place::OutputDefaults};
constexpr LayoutPlaces varyings = {Place::Input, Place::Output};
constexpr LayoutPlaces varying_blocks = {Place::InputBlock, Place::OutputBlock};
constexpr LayoutPlaces varying_members = {Place::InputMember, Place::OutputMember};
constexpr LayoutPlaces outputs = {Place::Output, Place::OutputBlock, Place::OutputMember, Place::BuiltinOutput};
constexpr LayoutPlaces loose_uniforms = {Place::PlainUniform, Place::Sampler, Place::Image};
constexpr LayoutPlaces memory_blocks = {Place::UniformBlock, Place::BufferBlock};
constexpr LayoutPlaces memory_members = {Place::MemoryMember};
constexpr LayoutPlaces laid_out_blocks = memory_blocks | LayoutPlaces{Place::SharedBlock};
constexpr LayoutPlaces packed_places =
    laid_out_blocks | LayoutPlaces{Place::UniformDefaults, Place::BufferDefaults, Place::SharedDefaults};
constexpr LayoutPlaces descriptors =
    memory_blocks | LayoutPlaces{Place::Sampler, Place::Image, Place::SubpassInput, Place::AccelerationStructure};

constexpr RulesSet vulkan = {Rules::Vulkan};

constexpr Gate attribute_locations =
    since(330, 300).or_with(Extension::ARB_explicit_attrib_location).or_with(Extension::ARB_separate_shader_objects);
constexpr Gate varying_locations = since(410, 310).or_with(Extension::ARB_separate_shader_objects);
constexpr Gate member_locations = promoted::or_io_blocks(since(440, 320).or_with(Extension::ARB_enhanced_layouts));
constexpr Gate uniform_locations = since(430, 310).or_with(Extension::ARB_explicit_uniform_location).under(loose_rules);
constexpr Gate blend_sources =
    since(330, never).or_with(Extension::ARB_explicit_attrib_location).or_with(Extension::EXT_blend_func_extended);
constexpr Gate block_layouts = promoted::uniform_blocks.or_with(Extension::ARB_shader_storage_buffer_object);
constexpr Gate for_spirv = always.under(spirv_rules);
constexpr Gate streams = since(400, never).or_with(Extension::ARB_gpu_shader5).in({Stage::Geometry});
constexpr Gate instancing = since(400, 310).or_with(Extension::ARB_gpu_shader5).in({Stage::Geometry});
constexpr Gate bindings = since(420, 310).or_with(Extension::ARB_shading_language_420pack);
constexpr Gate feedback = promoted::enhanced_layouts.in(
    {Stage::Vertex, Stage::TessellationControl, Stage::TessellationEvaluation, Stage::Geometry});
constexpr Gate references = with(Extension::EXT_buffer_reference);
constexpr Gate control = always.in({Stage::TessellationControl});
constexpr Gate evaluation = always.in({Stage::TessellationEvaluation});
constexpr Gate geometry = always.in({Stage::Geometry});
constexpr Gate task = always.in({Stage::Task});
constexpr Gate mesh = always.in({Stage::Mesh});
constexpr Gate geometry_or_mesh = always.in({Stage::Geometry, Stage::Mesh});
constexpr Gate workgroups = always.in(workgroup_stages);
constexpr Gate coordinate_conventions = since(150, never).or_with(Extension::ARB_fragment_coord_conventions);
constexpr Gate post_depth_coverage =
    with(Extension::ARB_post_depth_coverage).or_with(Extension::EXT_post_depth_coverage).in({Stage::Fragment});
constexpr Gate interlock = with(Extension::ARB_fragment_shader_interlock).in({Stage::Fragment});
constexpr Gate khr_derivatives =
    with(Extension::KHR_compute_shader_derivatives).in({Stage::Compute, Stage::Task, Stage::Mesh});
constexpr Gate nv_derivatives = with(Extension::NV_compute_shader_derivatives).in({Stage::Compute});
constexpr Gate multiview = with(Extension::OVR_multiview).in({Stage::Vertex});
constexpr Gate quad_control = with(Extension::EXT_shader_quad_control);
constexpr Gate conservative_depth =
    since(420, never).or_with(Extension::ARB_conservative_depth).or_with(Extension::EXT_conservative_depth);
constexpr Gate advanced_blending = since(never, 320).in({Stage::Fragment});
constexpr Gate images = promoted::images;
constexpr Gate desktop_images = since(420, never).or_with(Extension::ARB_shader_image_load_store);

// Of the rows of one word, the first that fits the place, the stage and the rules counts.
constexpr LayoutRow rows[] = {
    {"location", Key::Location, location, {Place::Input}, attribute_locations.in({Stage::Vertex})},
    {"location", Key::Location, location, {Place::Output}, attribute_locations.in({Stage::Fragment})},
    {"location", Key::Location, location, varyings | varying_blocks, varying_locations},
    {"location", Key::Location, location, varying_members, member_locations},
    {"location", Key::Location, number(0, last_location), loose_uniforms, uniform_locations.under(gl_rules)},
    {"location", Key::Location, location, loose_uniforms, uniform_locations},
    {"location",
     Key::Location,
     number(0, last_subroutine_location),
     {Place::SubroutineUniform},
     uniform_locations.under({Rules::OpenGl})},
    {"location", Key::Location, location, {Place::RayData}, always},
    {"component", Key::Component, number(0, 3), varyings | varying_members, promoted::enhanced_layouts},
    {"index", Key::Index, number(0, 1), {Place::Output}, blend_sources.in({Stage::Fragment})},
    {"index",
     Key::Index,
     number(0, last_subroutine_index),
     {Place::Subroutine},
     uniform_locations.under({Rules::OpenGl})},

    {"set", Key::Set, number(0, last_set), descriptors, always.under(vulkan)},
    {"binding", Key::Binding, number(0, last_binding), {Place::BufferBlock}, always},
    {"binding", Key::Binding, number(0, last_binding), descriptors, bindings},
    {"binding", Key::Binding, number(0, last_binding), {Place::AtomicCounter}, always.under({Rules::RelaxedVulkan})},
    {"binding", Key::Binding, below(&Limits::max_atomic_counter_bindings), {Place::AtomicCounter}, always},
    {"push_constant", Key::PushConstant, flag, {Place::UniformBlock}, always.under(vulkan)},
    {"shaderRecordEXT", Key::ShaderRecord, flag, {Place::BufferBlock}, ray_tracing_gate.in(ray_tracing_stages)},
    {"primitive_culling", Key::PrimitiveCulling, flag, {Place::Alone}, primitive_culling_gate},
    {"input_attachment_index", Key::InputAttachmentIndex, number(), {Place::SubpassInput}, always.under(vulkan)},
    {"constant_id", Key::ConstantId, number(), {Place::Constant}, for_spirv},

    {"shared", Key::Packing, means(Packing::Shared), packed_places, block_layouts},
    {"packed", Key::Packing, means(Packing::Packed), packed_places, block_layouts},
    {"std140", Key::Packing, means(Packing::Std140), packed_places, block_layouts},
    {"std430", Key::Packing, means(Packing::Std430), packed_places, always},
    {"scalar", Key::Packing, means(Packing::Scalar), packed_places, with(Extension::EXT_scalar_block_layout)},
    {"row_major", Key::MatrixOrder, means(MatrixOrder::RowMajor), packed_places | memory_members, block_layouts},
    {"column_major", Key::MatrixOrder, means(MatrixOrder::ColumnMajor), packed_places | memory_members, block_layouts},
    {"offset", Key::Offset, number(), {Place::AtomicCounter}, always},
    {"offset", Key::Offset, number(), memory_members, for_spirv},
    {"offset", Key::Offset, number(), memory_members, promoted::enhanced_layouts},
    {"align", Key::Align, number(1), laid_out_blocks | memory_members, for_spirv},
    {"align", Key::Align, number(1), laid_out_blocks | memory_members, promoted::enhanced_layouts},
    {"buffer_reference", Key::BufferReference, flag, {Place::BufferBlock}, references},
    {"buffer_reference_align", Key::BufferReferenceAlign, number(1), {Place::BufferBlock}, references},

    {"xfb_buffer", Key::XfbBuffer, below(&Limits::max_transform_feedback_buffers), outputs | output_defaults, feedback},
    {"xfb_stride", Key::XfbStride, number(), outputs | output_defaults, feedback},
    {"xfb_offset", Key::XfbOffset, number(), outputs, feedback},
    {"stream", Key::Stream, number(0, 254), outputs | output_defaults, streams.under(spirv_rules)},
    {"stream", Key::Stream, number(0, 3), outputs | output_defaults, streams},

    {"vertices", Key::OutputVertices, up_to(&Limits::max_patch_vertices, 1), output_defaults, control},
    {"triangles", Key::InputPrimitive, means(Primitive::Triangles), input_defaults,
     always.in({Stage::TessellationEvaluation, Stage::Geometry})},
    {"triangles", Key::OutputPrimitive, means(Primitive::Triangles), output_defaults, mesh},
    {"quads", Key::InputPrimitive, means(Primitive::Quads), input_defaults, evaluation},
    {"isolines", Key::InputPrimitive, means(Primitive::Isolines), input_defaults, evaluation},
    {"equal_spacing", Key::Spacing, means(VertexSpacing::Equal), input_defaults, evaluation},
    {"fractional_even_spacing", Key::Spacing, means(VertexSpacing::FractionalEven), input_defaults, evaluation},
    {"fractional_odd_spacing", Key::Spacing, means(VertexSpacing::FractionalOdd), input_defaults, evaluation},
    {"cw", Key::VertexOrder, means(VertexOrder::Clockwise), input_defaults, evaluation},
    {"ccw", Key::VertexOrder, means(VertexOrder::CounterClockwise), input_defaults, evaluation},
    {"point_mode", Key::PointMode, flag, input_defaults, evaluation},

    {"points", Key::InputPrimitive, means(Primitive::Points), input_defaults, geometry},
    {"points", Key::OutputPrimitive, means(Primitive::Points), output_defaults, geometry_or_mesh},
    {"lines", Key::InputPrimitive, means(Primitive::Lines), input_defaults, geometry},
    {"lines", Key::OutputPrimitive, means(Primitive::Lines), output_defaults, mesh},
    {"lines_adjacency", Key::InputPrimitive, means(Primitive::LinesAdjacency), input_defaults, geometry},
    {"triangles_adjacency", Key::InputPrimitive, means(Primitive::TrianglesAdjacency), input_defaults, geometry},
    {"line_strip", Key::OutputPrimitive, means(Primitive::LineStrip), output_defaults, geometry},
    {"triangle_strip", Key::OutputPrimitive, means(Primitive::TriangleStrip), output_defaults, geometry},
    {"invocations", Key::Invocations, number(1), input_defaults, instancing},
    {"max_primitives", Key::OutputPrimitives, up_to(&Limits::max_mesh_output_primitives_ext, 1), output_defaults, mesh},
    {"max_vertices", Key::OutputVertices, up_to(&Limits::max_mesh_output_vertices_ext, 1), output_defaults, mesh},
    {"max_vertices", Key::OutputVertices, up_to(&Limits::max_geometry_output_vertices, 0), output_defaults,
     geometry_or_mesh},

    {"early_fragment_tests", Key::EarlyFragmentTests, flag, input_defaults, images.in({Stage::Fragment})},
    {"origin_upper_left", Key::OriginUpperLeft, flag, {Place::FragCoord}, coordinate_conventions},
    {"pixel_center_integer",
     Key::PixelCenterInteger,
     flag,
     {Place::FragCoord},
     coordinate_conventions.under(non_vulkan_rules)},
    {"depth_any", Key::Depth, means(DepthLayout::Any), {Place::FragDepth}, conservative_depth},
    {"depth_greater", Key::Depth, means(DepthLayout::Greater), {Place::FragDepth}, conservative_depth},
    {"depth_less", Key::Depth, means(DepthLayout::Less), {Place::FragDepth}, conservative_depth},
    {"depth_unchanged",
     Key::Depth,
     means(DepthLayout::Unchanged),
     {Place::FragDepth},
     conservative_depth.under(RulesSet::all() - webgl_rules)},

    {"local_size_x", Key::LocalSizeX, up_to(&Limits::max_task_work_group_size_x_ext, 1), input_defaults, task},
    {"local_size_x", Key::LocalSizeX, up_to(&Limits::max_mesh_work_group_size_x_ext, 1), input_defaults, mesh},
    {"local_size_x", Key::LocalSizeX, up_to(&Limits::max_compute_work_group_size_x, 1), input_defaults, workgroups},
    {"local_size_y", Key::LocalSizeY, up_to(&Limits::max_task_work_group_size_y_ext, 1), input_defaults, task},
    {"local_size_y", Key::LocalSizeY, up_to(&Limits::max_mesh_work_group_size_y_ext, 1), input_defaults, mesh},
    {"local_size_y", Key::LocalSizeY, up_to(&Limits::max_compute_work_group_size_y, 1), input_defaults, workgroups},
    {"local_size_z", Key::LocalSizeZ, up_to(&Limits::max_task_work_group_size_z_ext, 1), input_defaults, task},
    {"local_size_z", Key::LocalSizeZ, up_to(&Limits::max_mesh_work_group_size_z_ext, 1), input_defaults, mesh},
    {"local_size_z", Key::LocalSizeZ, up_to(&Limits::max_compute_work_group_size_z, 1), input_defaults, workgroups},
    {"local_size_x_id", Key::LocalSizeXId, number(), input_defaults, workgroups.under(spirv_rules)},
    {"local_size_y_id", Key::LocalSizeYId, number(), input_defaults, workgroups.under(spirv_rules)},
    {"local_size_z_id", Key::LocalSizeZId, number(), input_defaults, workgroups.under(spirv_rules)},

    // The graphics pipeline's extensions.
    {"post_depth_coverage", Key::PostDepthCoverage, flag, input_defaults, post_depth_coverage},
    {"pixel_interlock_ordered", Key::Interlock, means(Interlock::PixelOrdered), input_defaults, interlock},
    {"pixel_interlock_unordered", Key::Interlock, means(Interlock::PixelUnordered), input_defaults, interlock},
    {"sample_interlock_ordered", Key::Interlock, means(Interlock::SampleOrdered), input_defaults, interlock},
    {"sample_interlock_unordered", Key::Interlock, means(Interlock::SampleUnordered), input_defaults, interlock},
    {"derivative_group_quadsKHR", Key::DerivativeGroup, means(DerivativeGroup::Quads), input_defaults, khr_derivatives},
    {"derivative_group_linearKHR", Key::DerivativeGroup, means(DerivativeGroup::Linear), input_defaults,
     khr_derivatives},
    {"derivative_group_quadsNV", Key::DerivativeGroup, means(DerivativeGroup::Quads), input_defaults, nv_derivatives},
    {"derivative_group_linearNV", Key::DerivativeGroup, means(DerivativeGroup::Linear), input_defaults, nv_derivatives},
    {"num_views", Key::ViewCount, number(1), input_defaults, multiview.under(spirv_rules)},
    {"num_views", Key::ViewCount, up_to(&Limits::max_views, 1), input_defaults, multiview},

    {"rgba32f", Key::Format, means(ImageFormat::Rgba32f), {Place::Image}, images},
    {"rgba16f", Key::Format, means(ImageFormat::Rgba16f), {Place::Image}, images},
    {"r32f", Key::Format, means(ImageFormat::R32f), {Place::Image}, images},
    {"rgba8", Key::Format, means(ImageFormat::Rgba8), {Place::Image}, images},
    {"rgba8_snorm", Key::Format, means(ImageFormat::Rgba8Snorm), {Place::Image}, images},
    {"rg32f", Key::Format, means(ImageFormat::Rg32f), {Place::Image}, desktop_images},
    {"rg16f", Key::Format, means(ImageFormat::Rg16f), {Place::Image}, desktop_images},
    {"r11f_g11f_b10f", Key::Format, means(ImageFormat::R11fG11fB10f), {Place::Image}, desktop_images},
    {"r16f", Key::Format, means(ImageFormat::R16f), {Place::Image}, desktop_images},
    {"rgba16", Key::Format, means(ImageFormat::Rgba16), {Place::Image}, desktop_images},
    {"rgb10_a2", Key::Format, means(ImageFormat::Rgb10A2), {Place::Image}, desktop_images},
    {"rg16", Key::Format, means(ImageFormat::Rg16), {Place::Image}, desktop_images},
    {"rg8", Key::Format, means(ImageFormat::Rg8), {Place::Image}, desktop_images},
    {"r16", Key::Format, means(ImageFormat::R16), {Place::Image}, desktop_images},
    {"r8", Key::Format, means(ImageFormat::R8), {Place::Image}, desktop_images},
    {"rgba16_snorm", Key::Format, means(ImageFormat::Rgba16Snorm), {Place::Image}, desktop_images},
    {"rg16_snorm", Key::Format, means(ImageFormat::Rg16Snorm), {Place::Image}, desktop_images},
    {"rg8_snorm", Key::Format, means(ImageFormat::Rg8Snorm), {Place::Image}, desktop_images},
    {"r16_snorm", Key::Format, means(ImageFormat::R16Snorm), {Place::Image}, desktop_images},
    {"r8_snorm", Key::Format, means(ImageFormat::R8Snorm), {Place::Image}, desktop_images},
    {"rgba32i", Key::Format, means(ImageFormat::Rgba32i), {Place::Image}, images},
    {"rgba16i", Key::Format, means(ImageFormat::Rgba16i), {Place::Image}, images},
    {"rgba8i", Key::Format, means(ImageFormat::Rgba8i), {Place::Image}, images},
    {"r32i", Key::Format, means(ImageFormat::R32i), {Place::Image}, images},
    {"rg32i", Key::Format, means(ImageFormat::Rg32i), {Place::Image}, desktop_images},
    {"rg16i", Key::Format, means(ImageFormat::Rg16i), {Place::Image}, desktop_images},
    {"rg8i", Key::Format, means(ImageFormat::Rg8i), {Place::Image}, desktop_images},
    {"r16i", Key::Format, means(ImageFormat::R16i), {Place::Image}, desktop_images},
    {"r8i", Key::Format, means(ImageFormat::R8i), {Place::Image}, desktop_images},
    {"rgba32ui", Key::Format, means(ImageFormat::Rgba32ui), {Place::Image}, images},
    {"rgba16ui", Key::Format, means(ImageFormat::Rgba16ui), {Place::Image}, images},
    {"rgba8ui", Key::Format, means(ImageFormat::Rgba8ui), {Place::Image}, images},
    {"r32ui", Key::Format, means(ImageFormat::R32ui), {Place::Image}, images},
    {"rgb10_a2ui", Key::Format, means(ImageFormat::Rgb10A2ui), {Place::Image}, desktop_images},
    {"rg32ui", Key::Format, means(ImageFormat::Rg32ui), {Place::Image}, desktop_images},
    {"rg16ui", Key::Format, means(ImageFormat::Rg16ui), {Place::Image}, desktop_images},
    {"rg8ui", Key::Format, means(ImageFormat::Rg8ui), {Place::Image}, desktop_images},
    {"r16ui", Key::Format, means(ImageFormat::R16ui), {Place::Image}, desktop_images},
    {"r8ui", Key::Format, means(ImageFormat::R8ui), {Place::Image}, desktop_images},
    {"r64i", Key::Format, means(ImageFormat::R64i), {Place::Image}, with(Extension::EXT_shader_image_int64)},
    {"r64ui", Key::Format, means(ImageFormat::R64ui), {Place::Image}, with(Extension::EXT_shader_image_int64)},

    {"quad_derivatives", Key::QuadDerivatives, flag, input_defaults,
     quad_control.in({Stage::Fragment, Stage::Compute})},
    {"full_quads", Key::FullQuads, flag, input_defaults, quad_control.in({Stage::Fragment})},

    {"blend_support_multiply", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_screen", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_overlay", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_darken", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_lighten", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_colordodge", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_colorburn", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_hardlight", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_softlight", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_difference", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_exclusion", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_hsl_hue", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_hsl_saturation", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_hsl_color", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_hsl_luminosity", Key::BlendSupport, flag, output_defaults, advanced_blending},
    {"blend_support_all_equations", Key::BlendSupport, flag, output_defaults, advanced_blending},
};

constexpr WordIndex<std::size(rows)> row_index(rows);

// In the order of `LayoutPlace`.
constexpr FixedText<47> place_descriptions[] = {
    "an input variable",
    "an output variable",
    "an input block",
    "an output block",
    "a member of an input block",
    "a member of an output block",
    "a uniform block",
    "a buffer block",
    "a shared block",
    "a member of a uniform or buffer block",
    "a uniform outside a block",
    "a sampler or a texture",
    "an image",
    "a subpass input",
    "an atomic counter",
    "a subroutine",
    "a subroutine uniform",
    "a constant",
    "an acceleration structure",
    "a ray payload or callable data",
    "a member of a ray tracing stage's block",
    "a hit attribute",
    "'layout(...);'",
    "'layout(...) in;'",
    "'layout(...) out;'",
    "'layout(...) uniform;'",
    "'layout(...) buffer;'",
    "'layout(...) shared;'",
    "'gl_FragCoord'",
    "'gl_FragDepth'",
    "the output block 'gl_PerVertex' or its members",
    "this built-in",
    "a shared variable",
    "a task's payload",
    "a plain global variable",
};

static_assert(std::size(place_descriptions) == static_cast<size_t>(Place::PlainGlobal) + 1);

}  // namespace

std::span<const LayoutRow> layout_rows() {
    return rows;
}

std::span<const LayoutRow> find_layout_rows(std::string_view word, uint32_t hash) {
    return row_index.find_all(rows, word, hash);
}

std::string_view describe(LayoutPlace place) {
    return place_descriptions[static_cast<size_t>(place)].view();
}

}  // namespace sheen::front

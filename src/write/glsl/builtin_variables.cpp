#include "write/glsl/builtin_variables.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/features.h"
#include "write/glsl/fixed_function.h"
#include "write/glsl/layout_list.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"
#include "write/glsl/varyings.h"
#include "write/text/foreign_features.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeKind;
using ir::ValueId;
using passes::decoration_value;
using passes::has_decoration;
using spirv::BuiltIn;
using spirv::Decoration;
using spirv::ExecutionMode;
using spirv::ExecutionModel;
using spirv::StorageClass;

constexpr ScalarKind floats = ScalarKind::Float32;
constexpr ScalarKind ints = ScalarKind::Int32;
constexpr ScalarKind uints = ScalarKind::Uint32;
constexpr ScalarKind bools = ScalarKind::Bool;

/// Where a row applies. The first row that does is taken.
enum class Where : uint8_t {
    Anywhere,
    Input,
    Fragment,
    Geometry,
    GeometryInput,
    Tessellation,
    Essl100,
    Below460,
    ArbBallot
};

struct Row {
    BuiltIn builtin;
    FixedText<55> name;
    ScalarKind scalar;
    Feature feature = Feature::Always;
    Where where = Where::Anywhere;
};

constexpr Row rows[] = {
    {BuiltIn::Position, "gl_Position", floats},
    {BuiltIn::PointSize, "gl_PointSize", floats, Feature::GeometryPointSize, Where::Geometry},
    {BuiltIn::PointSize, "gl_PointSize", floats, Feature::TessellationPointSize, Where::Tessellation},
    {BuiltIn::PointSize, "gl_PointSize", floats},
    {BuiltIn::ClipDistance, "gl_ClipDistance", floats, Feature::ClipDistance},
    {BuiltIn::CullDistance, "gl_CullDistance", floats, Feature::CullDistance},
    {BuiltIn::VertexId, "gl_VertexID", ints, Feature::VertexId},
    {BuiltIn::VertexIndex, "gl_VertexID", ints, Feature::VertexId},
    {BuiltIn::InstanceId, "gl_InstanceID", ints, Feature::VertexId},
    {BuiltIn::BaseVertex, "gl_BaseVertexARB", ints, Feature::DrawBases, Where::Below460},
    {BuiltIn::BaseVertex, "gl_BaseVertex", ints, Feature::DrawBases},
    {BuiltIn::BaseInstance, "gl_BaseInstanceARB", ints, Feature::DrawBases, Where::Below460},
    {BuiltIn::BaseInstance, "gl_BaseInstance", ints, Feature::DrawBases},
    {BuiltIn::DrawIndex, "gl_DrawIDARB", ints, Feature::DrawId, Where::Below460},
    {BuiltIn::DrawIndex, "gl_DrawID", ints, Feature::DrawId},
    {BuiltIn::ViewIndex, "gl_ViewID_OVR", uints, Feature::Multiview},
    {BuiltIn::PrimitiveId, "gl_PrimitiveIDIn", ints, Feature::Always, Where::GeometryInput},
    {BuiltIn::PrimitiveId, "gl_PrimitiveID", ints, Feature::PrimitiveId, Where::Fragment},
    {BuiltIn::PrimitiveId, "gl_PrimitiveID", ints},
    {BuiltIn::InvocationId, "gl_InvocationID", ints, Feature::Invocations, Where::Geometry},
    {BuiltIn::InvocationId, "gl_InvocationID", ints},
    {BuiltIn::Layer, "gl_Layer", ints, Feature::Always, Where::Geometry},
    {BuiltIn::Layer, "gl_Layer", ints, Feature::FragmentLayer, Where::Fragment},
    {BuiltIn::Layer, "gl_Layer", ints, Feature::VertexLayer},
    {BuiltIn::ViewportIndex, "gl_ViewportIndex", ints, Feature::Viewports, Where::Geometry},
    {BuiltIn::ViewportIndex, "gl_ViewportIndex", ints, Feature::FragmentViewport, Where::Fragment},
    {BuiltIn::ViewportIndex, "gl_ViewportIndex", ints, Feature::VertexLayer},
    {BuiltIn::PatchVertices, "gl_PatchVerticesIn", ints},
    {BuiltIn::TessLevelOuter, "gl_TessLevelOuter", floats},
    {BuiltIn::TessLevelInner, "gl_TessLevelInner", floats},
    {BuiltIn::TessCoord, "gl_TessCoord", floats},
    {BuiltIn::FragCoord, "gl_FragCoord", floats},
    {BuiltIn::FrontFacing, "gl_FrontFacing", bools},
    {BuiltIn::PointCoord, "gl_PointCoord", floats},
    {BuiltIn::SampleId, "gl_SampleID", ints, Feature::SampleVariables},
    {BuiltIn::SamplePosition, "gl_SamplePosition", floats, Feature::SampleVariables},
    {BuiltIn::SampleMask, "gl_SampleMaskIn", ints, Feature::SampleMaskIn, Where::Input},
    {BuiltIn::SampleMask, "gl_SampleMask", ints, Feature::SampleVariables},
    {BuiltIn::HelperInvocation, "gl_HelperInvocation", bools, Feature::HelperInvocation},
    {BuiltIn::FragDepth, "gl_FragDepthEXT", floats, Feature::FragDepth, Where::Essl100},
    {BuiltIn::FragDepth, "gl_FragDepth", floats},
    {BuiltIn::FragStencilRefEXT, "gl_FragStencilRefARB", ints, Feature::StencilExport},
    {BuiltIn::BaryCoordKHR, "gl_BaryCoordEXT", floats, Feature::Barycentrics},
    {BuiltIn::BaryCoordNoPerspKHR, "gl_BaryCoordNoPerspEXT", floats, Feature::Barycentrics},
    {BuiltIn::ShadingRateKHR, "gl_ShadingRateEXT", ints, Feature::ShadingRate},
    {BuiltIn::PrimitiveShadingRateKHR, "gl_PrimitiveShadingRateEXT", ints, Feature::ShadingRate},
    {BuiltIn::NumWorkgroups, "gl_NumWorkGroups", uints},
    {BuiltIn::WorkgroupSize, "gl_WorkGroupSize", uints},
    {BuiltIn::WorkgroupId, "gl_WorkGroupID", uints},
    {BuiltIn::LocalInvocationId, "gl_LocalInvocationID", uints},
    {BuiltIn::GlobalInvocationId, "gl_GlobalInvocationID", uints},
    {BuiltIn::LocalInvocationIndex, "gl_LocalInvocationIndex", uints},
    {BuiltIn::SubgroupSize, "gl_SubGroupSizeARB", uints, Feature::Ballot, Where::ArbBallot},
    {BuiltIn::SubgroupLocalInvocationId, "gl_SubGroupInvocationARB", uints, Feature::Ballot, Where::ArbBallot},
    {BuiltIn::SubgroupEqMask, "uvec4(unpackUint2x32(gl_SubGroupEqMaskARB), 0u, 0u)", uints, Feature::Ballot,
     Where::ArbBallot},
    {BuiltIn::SubgroupGeMask, "uvec4(unpackUint2x32(gl_SubGroupGeMaskARB), 0u, 0u)", uints, Feature::Ballot,
     Where::ArbBallot},
    {BuiltIn::SubgroupGtMask, "uvec4(unpackUint2x32(gl_SubGroupGtMaskARB), 0u, 0u)", uints, Feature::Ballot,
     Where::ArbBallot},
    {BuiltIn::SubgroupLeMask, "uvec4(unpackUint2x32(gl_SubGroupLeMaskARB), 0u, 0u)", uints, Feature::Ballot,
     Where::ArbBallot},
    {BuiltIn::SubgroupLtMask, "uvec4(unpackUint2x32(gl_SubGroupLtMaskARB), 0u, 0u)", uints, Feature::Ballot,
     Where::ArbBallot},
    {BuiltIn::NumSubgroups, "gl_NumSubgroups", uints, Feature::SubgroupBasic},
    {BuiltIn::SubgroupId, "gl_SubgroupID", uints, Feature::SubgroupBasic},
    {BuiltIn::SubgroupSize, "gl_SubgroupSize", uints, Feature::SubgroupBasic},
    {BuiltIn::SubgroupLocalInvocationId, "gl_SubgroupInvocationID", uints, Feature::SubgroupBasic},
    {BuiltIn::SubgroupEqMask, "gl_SubgroupEqMask", uints, Feature::SubgroupBallot},
    {BuiltIn::SubgroupGeMask, "gl_SubgroupGeMask", uints, Feature::SubgroupBallot},
    {BuiltIn::SubgroupGtMask, "gl_SubgroupGtMask", uints, Feature::SubgroupBallot},
    {BuiltIn::SubgroupLeMask, "gl_SubgroupLeMask", uints, Feature::SubgroupBallot},
    {BuiltIn::SubgroupLtMask, "gl_SubgroupLtMask", uints, Feature::SubgroupBallot},
};

bool applies(const Context& context, Where where, bool is_input) {
    const ExecutionModel model = context.state.model;
    const std::vector<spirv::Capability>& capabilities = context.module.capabilities;
    switch (where) {
        case Where::Anywhere:
            break;
        case Where::Input:
            return is_input;
        case Where::Fragment:
            return model == ExecutionModel::Fragment;
        case Where::Geometry:
            return model == ExecutionModel::Geometry;
        case Where::GeometryInput:
            return model == ExecutionModel::Geometry && is_input;
        case Where::Tessellation:
            return model == ExecutionModel::TessellationControl || model == ExecutionModel::TessellationEvaluation;
        case Where::Essl100:
            return is_essl100(context.target);
        case Where::Below460:
            return !context.target.is_es && context.target.version < 460;
        case Where::ArbBallot:
            return !context.target.is_es && std::find(capabilities.begin(), capabilities.end(),
                                                      spirv::Capability::SubgroupBallotKHR) != capabilities.end();
    }
    return true;
}

const Row* find_row(const Context& context, uint32_t builtin, bool is_input) {
    for (const Row& row : rows) {
        if (static_cast<uint32_t>(row.builtin) == builtin && applies(context, row.where, is_input)) {
            return &row;
        }
    }
    return nullptr;
}

/// Requires or refuses the built-in. Null if GLSL does not have it.
const Row* use_builtin(Context& context, uint32_t builtin, bool is_input) {
    const Row* row = find_row(context, builtin, is_input);
    if (row == nullptr) {
        refuse(context, text::describe(context.arena, static_cast<BuiltIn>(builtin)));
        return nullptr;
    }
    require(context, row->feature, row->name.view());
    require(context, row->name.view().starts_with("uvec4") ? Feature::Int64 : Feature::Always);
    return row;
}

bool is_distance(const ir::Declaration* declaration) {
    const OptionalNumber builtin = decoration_value(declaration, Decoration::BuiltIn);
    return builtin == static_cast<uint32_t>(BuiltIn::ClipDistance) ||
           builtin == static_cast<uint32_t>(BuiltIn::CullDistance);
}

void name_variable(Context& context, ValueId id, uint32_t builtin) {
    const ir::Module& module = context.module;
    const bool is_input = module.type_of(id).storage == StorageClass::Input;
    const Row* row = use_builtin(context, builtin, is_input);
    const ir::Type& type = module.types[module.type_of(id).element];
    std::string_view name = row != nullptr ? row->name.view() : "?";
    if (row != nullptr && module.types[passes::innermost_content(module, id)].scalar != row->scalar) {
        // SPIR-V leaves it open whether a built-in integer has a sign.
        if (!is_input || type.kind == TypeKind::Array) {
            refuse(context, diag::format_text(context.arena, "'{}' with the type that it has here", name));
        }
        const char* prefix = type.scalar == ScalarKind::Int32 ? "i" : "u";
        name = type.count == 1 ? diag::format_text(context.arena, "{}({})", *prefix == 'i' ? "int" : "uint", name)
                               : diag::format_text(context.arena, "{}vec{}({})", prefix, type.count, name);
    }
    if (type.kind == TypeKind::Array && row != nullptr &&
        (row->builtin == BuiltIn::Position || row->builtin == BuiltIn::PointSize)) {
        refuse(context, "built-ins of several vertices outside a block");
    }
    context.names.bind(id, name);
}

bool is_member_used(const Context& context, ValueId id, uint32_t index) {
    return ((context.state.usage[id.index()].members >> (index % 32)) & 1U) != 0;
}

/// A source that lists the members itself may be linked as a separable program, which needs that list. All stages of
/// a program must then have the same one, which Vulkan's need not.
bool has_own_members(const Context& context, const ir::Struct& block) {
    const bool has_all =
        block.members.size() >= (context.module.source.language == spirv::SourceLanguage::ESSL ? 2U : 3U);
    return !context.state.source.is_vulkan && !context.target.is_es && context.target.version >= 410 &&
           context.module.source.version >= 410 && !has_all;
}

void redeclare_loose(Context& context, const ir::Declaration* declaration, ir::TypeId type, std::string_view name,
                     bool is_input) {
    if (is_distance(declaration)) {
        context.out << (is_input ? "in " : "out ");
        write_typed_name(context, type, name, false);
        context.out << ";\n";
    }
    const bool may_be_invariant = !is_input || (is_essl100(context.target) && name != "gl_FrontFacing");
    if (may_be_invariant && has_decoration(declaration, Decoration::Invariant)) {
        context.out << "invariant " << name.substr(0, name.find_first_of("[.")) << ";\n";
    }
}

void redeclare_block(Context& context, ValueId id, const ir::Struct& block) {
    const ir::Module& module = context.module;
    const bool is_arrayed = !context.names[id].empty();
    const bool is_input = module.type_of(id).storage == StorageClass::Input;
    bool is_needed = has_own_members(context, block) || (is_arrayed && context.state.usage[id.index()].needs_sizes) ||
                     has_decoration(module.declaration(id), Decoration::Stream);
    for (const ir::Member& member : block.members) {
        is_needed = is_needed || has_decoration(&member.declaration, Decoration::Offset);
    }
    if (is_needed) {
        declare_varying(context, id);
        return;
    }
    for (uint32_t index = 0; index < block.members.size() && !is_arrayed; ++index) {
        const ir::Member& member = block.members[index];
        if (is_member_used(context, id, index)) {
            redeclare_loose(context, &member.declaration, member.type, builtin_member_name(context, member), is_input);
        }
    }
}

bool has_mode(const Context& context, ExecutionMode mode) {
    return passes::find_execution_mode(context.module, mode) != nullptr;
}

void redeclare_position(Context& context) {
    LayoutList layout(context.out);
    // Vulkan's upper left is where clip space has its least coordinates, as OpenGL's lower left is.
    if (has_mode(context, ExecutionMode::OriginUpperLeft) && !context.state.source.is_vulkan) {
        layout.add("origin_upper_left");
    }
    if (has_mode(context, ExecutionMode::PixelCenterInteger)) {
        layout.add("pixel_center_integer");
    }
    if (layout.close()) {
        require(context, Feature::FragmentConventions);
        context.out << "in vec4 gl_FragCoord;\n";
    }
}

/// These only promise what the shader does, so a target may do without them.
void redeclare_depth(Context& context) {
    constexpr ExecutionMode modes[] = {ExecutionMode::DepthGreater, ExecutionMode::DepthLess,
                                       ExecutionMode::DepthUnchanged};
    constexpr FixedText<9> words[] = {"greater", "less", "unchanged"};
    for (size_t index = 0; index < std::size(modes); ++index) {
        if (has_mode(context, modes[index]) && is_core(context.target, Feature::ConservativeDepth)) {
            context.out << "layout(depth_" << words[index].view() << ") out float gl_FragDepth;\n";
        }
    }
}

void redeclare_variable(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const std::string_view name = context.names[id];
    const bool is_input = module.type_of(id).storage == StorageClass::Input;
    if (name == "gl_FragCoord") {
        redeclare_position(context);
    } else if (name == "gl_FragDepth") {
        require(context, has_mode(context, ExecutionMode::EarlyFragmentTests) ? Feature::LateDepth : Feature::Always);
        redeclare_depth(context);
    }
    if (has_decoration(module.declaration(id), Decoration::Offset)) {
        refuse(context, "transform feedback of a built-in outside its block");
    }
    redeclare_fixed_varying(context, id);
    redeclare_loose(context, module.declaration(id), module.type_of(id).element, name, is_input);
}

}  // namespace

bool name_builtin(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::TypeId content = passes::innermost_content(module, id);
    const ir::Struct* block = module.types[content].structure;
    if (block != nullptr && passes::is_builtin_block(*block)) {
        const bool is_input = module.type_of(id).storage == StorageClass::Input;
        const std::string_view instance = is_input ? "gl_in" : "gl_out";
        context.state.structs[content.index()].name = "gl_PerVertex";
        context.names.bind(id, module.type_of(id).element == content ? "" : instance);
        return true;
    }
    const OptionalNumber builtin = decoration_value(module.declaration(id), Decoration::BuiltIn);
    if (!builtin) {
        return name_fixed_function(context, id);
    }
    if (const ValueId use = context.state.usage[id.index()].first_use) {
        context.span = module.span(use);
        name_variable(context, id, *builtin);
    }
    return true;
}

std::string_view builtin_member_name(Context& context, const ir::Member& member) {
    const OptionalNumber builtin = decoration_value(&member.declaration, Decoration::BuiltIn);
    const Row* row = use_builtin(context, builtin.value_or(UINT32_MAX), false);
    return row != nullptr ? row->name.view() : "?";
}

void redeclare_builtins(Context& context) {
    const ir::Module& module = context.module;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        const Usage& usage = context.state.usage[id.index()];
        if (!usage.is_builtin) {
            continue;
        }
        context.span = module.span(usage.first_use ? usage.first_use : id);
        const ir::Struct* block = module.types[passes::innermost_content(module, id)].structure;
        if (block != nullptr && passes::is_builtin_block(*block)) {
            redeclare_block(context, id, *block);
        } else if (usage.first_use) {
            redeclare_variable(context, id);
        }
    }
}

bool is_redeclared_member(const Context& context, ValueId id, const ir::Member& member, uint32_t index) {
    const Row* row =
        find_row(context, decoration_value(&member.declaration, Decoration::BuiltIn).value_or(UINT32_MAX), false);
    return is_member_used(context, id, index) || has_decoration(&member.declaration, Decoration::Offset) ||
           (row != nullptr && is_core(context.target, row->feature));
}

}  // namespace sheen::write::glsl
